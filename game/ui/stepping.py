"""What the replay and the review share: stepping through a game, and through side lines off it."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.i18n import _
from game.pdn import Record
from game.rules import Game, Move, Side
from game.rules.plausibility import impossibility
from game.ui import routes, setup, words
from game.ui.board.view import BoardView
from game.ui.live_analysis import LiveAnalysis
from game.ui.panel import MoveList, move_title
from game.ui.records import export_items
from game.ui.scene import Scene
from game.ui.stage import Stage
from game.ui.style import XS
from game.ui.widgets.base import Action, Widget
from game.ui.widgets.boxes import Padded, Stack, spring
from game.ui.widgets.button import IconButton

_BEAT = 0.55  # seconds between moves that play by themselves


def transport_button(key: str, label: str, action: Action | None, icon: str, *, primary: bool = False) -> Widget:
    return IconButton(key, label, action, icon, primary=primary).sized(height=48)


class SteppingScene(Scene):
    """`line` is the game or a side line, which leaves it after `fork` plies. The board shows it after `ply`."""

    first_focus = "next"

    def __init__(self, stage: Stage, record: Record, game_id: str | None, bottom: Side) -> None:
        super().__init__(stage)
        self.record, self.game_id = record, game_id
        self.line, self.ply = record.game, 0
        self.fork: int | None = None
        self.playing = False
        self.board = BoardView(stage, self.here, bottom, self.on_move, self.on_rest)
        self.moves = MoveList(self._pick)
        self.analysis = LiveAnalysis(self)
        entry = stage.profile.entry(game_id) if game_id else None
        self.own = entry if entry and not entry.imported else None  # the library's entry, if it was played here
        self.human = self.own.human if self.own and self.own.level else None  # against the computer

    @property
    def players(self) -> tuple[str, str]:
        variant = self.record.game.variant
        if self.own:
            return words.players(variant, self.own.level, self.own.human, self.settings)
        sides = words.players(variant, None, Side.FIRST, self.settings)
        first, second = (name.strip("? ") or side for name, side in zip(self.record.players, sides, strict=True))
        return first, second

    @property
    def analysis_shown(self) -> bool:
        return self.fork is not None

    @property
    def here(self) -> Game:
        return self.line.until(self.ply)

    def enter(self) -> None:
        self.playing = False
        self.board.show(self.here)
        self.on_rest()

    def back(self) -> None:
        if self.fork is None:
            super().back()
        else:
            self.back_to_game()

    def go(self, ply: int, *, playing: bool = False) -> None:
        self.jobs.cancel("beat")
        self.analysis.stop()
        forward, self.ply = ply > self.ply, ply
        self.playing = playing and ply < len(self.line.moves)
        self.sheet.jump_to(0)
        if ply:
            said = words.move(self.line.positions[ply - 1], self.line.moves[ply - 1], self.settings)
            self.stage.host.announce(said if forward else self.move_title())
        self.board.go(self.here)

    def on_rest(self) -> None:
        self.refresh()
        if self.analysis_shown:
            self.analysis.start(self.here)
        if self.playing:
            self.after("beat", _BEAT / self.stage.tempo, partial(self.go, self.ply + 1, playing=True))
        else:
            self.board.offer(self.here.position.legal_moves())

    def on_move(self, move: Move) -> None:
        if self.line.moves[self.ply : self.ply + 1] != (move,):
            self.branch([move])
        self.go(self.ply + 1)

    def branch(self, moves: Sequence[Move]) -> None:
        """Make these moves the side line from here."""
        self.fork = self.ply if self.fork is None else min(self.fork, self.ply)
        line = self.here
        for move in moves:
            line = line.play(move)
        self.line = line

    def back_to_game(self) -> None:
        ply, self.fork, self.line = min(self.ply, self.fork or 0), None, self.record.game
        self.go(ply)

    def _pick(self, ply: int) -> None:
        self.close()
        self.go(ply)

    def to(self, ply: int) -> Action | None:
        """The action that goes to a ply, if that is somewhere else on the line."""
        return partial(self.go, ply) if 0 <= ply <= len(self.line.moves) and ply != self.ply else None

    def toggle_playing(self) -> None:
        if self.playing:
            self.playing = False
            self.jobs.cancel("beat")
            if not self.board.moving:
                self.on_rest()
        elif self.line.moves:
            self.go((self.ply + 1) % (len(self.line.moves) + 1), playing=True)

    def move_title(self) -> str:
        return move_title(self.line, self.ply) if self.ply else words.to_move(self.line.start, self.settings)

    def shortcuts(self) -> dict[int, Action | None]:
        return {
            pygame.K_LEFT: self.to(self.ply - 1),
            pygame.K_RIGHT: self.to(self.ply + 1),
            pygame.K_HOME: self.to(0),
            pygame.K_END: self.to(len(self.line.moves)),
            pygame.K_p: self.toggle_playing,
            pygame.K_f: self.board.flip,
        }

    def _play_from_here(self) -> None:
        position = self.here.position
        if reason := impossibility(position, words.side_names(position.variant, self.settings)):
            self.tell(_("No game can start here"), reason)
        else:
            setup.play_from(self.stage, position)

    def menu_entries(self) -> list[Widget | None]:
        position = self.here.position
        return [
            self.menu_item("list", _("Moves"), lambda: self.open(self.moves.dialog()), "list"),
            self.menu_item("flip", _("Flip board"), self.board.flip, "flip"),
            self.menu_item("play-from", _("Play from here"), self._play_from_here, "play"),
            self.menu_item("edit", _("Edit this position"), partial(routes.editor, self.stage, position), "edit"),
            *export_items(self, self.record, position),
        ]

    def note(self, lines: list[Widget]) -> Widget:
        """The words under the board, which scroll when there are many."""
        return self.sheet.holding(Padded(Stack(spring(), Stack(*lines, gap=2), spring(), gap=0), XS))

    def more_button(self) -> Widget:
        return IconButton("more", _("More"), partial(self.open_menu, _("Game"), self.menu_entries), "more")
