"""The engine's running opinion of the position on the board: a verdict, a bar and the best line."""

from collections.abc import Sequence

from game.coach.analysis import Evaluation, analyse
from game.i18n import _
from game.rules import Game, Move, Side
from game.ui import words
from game.ui.graphics.style import DISABLED, INK, MUTED, SMALL, STRONG
from game.ui.panels.move_list import move_text
from game.ui.shell.scene import Scene
from game.ui.widgets.base import Widget
from game.ui.widgets.text import Bar, Text

_SHOW_EVERY = 0.15  # seconds: the first depths come far faster than anyone reads


def line_text(game: Game, moves: Sequence[Move]) -> str:
    line = Game(game.position, moves)
    return "  ".join(move_text(line, ply + 1) for ply in range(len(line.moves)))


class LiveAnalysis:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._evaluation: Evaluation | None = None
        self._chances = 0.5  # the first mover's; it stays while the next position is searched, so the bar is steady

    @property
    def line(self) -> tuple[Move, ...]:
        return self._evaluation.line if self._evaluation else ()

    def start(self, game: Game) -> None:
        if not game.outcome:
            self.scene.stage.fetcher.want(game.variant, large=True)
            task = analyse(self.scene.stage.engine(game.variant), game, self._hear)
            self.scene.jobs.start("analysis", task, lambda last: self.scene.stage.announce(self._assessment(game)))

    def stop(self) -> None:
        self.scene.jobs.cancel("analysis")
        self._evaluation = None

    def _hear(self, evaluation: Evaluation) -> None:
        self._evaluation, self._chances = evaluation, evaluation.chances
        if "show" not in self.scene.jobs:
            self.scene.after("show", _SHOW_EVERY, self.scene.refresh)

    def _assessment(self, game: Game) -> str:
        evaluation, names = self._evaluation, words.side_names(game.variant, self.scene.settings)
        if not evaluation:
            return _("Thinking…")
        if evaluation.exact:
            return evaluation.sentence(names)
        percent = min(99, round(100 * max(evaluation.chances, 1 - evaluation.chances)))
        if percent < 55:
            return _("About level")
        return _("{side} is ahead: {percent}%").format(side=names[evaluation.chances < 0.5], percent=percent)

    def lines(self, game: Game) -> list[Widget]:
        variant, settings = game.variant, self.scene.settings
        if outcome := game.outcome:
            who = words.verdict(variant, outcome.winner, settings)
            return [Text(who, STRONG), Text(words.cause(game, settings), SMALL, MUTED)]
        light = 1 - self._chances if words.is_dark(variant, Side.FIRST, settings) else self._chances
        return [
            Text(self._assessment(game), STRONG).sized(height=21),
            Bar(light, INK, DISABLED),
            Text(line_text(game, self.line[:4]), SMALL, MUTED).sized(height=18),
        ]
