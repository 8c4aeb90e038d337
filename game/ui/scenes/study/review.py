"""A game with every move graded: what went wrong, what was better, and a chance to find it."""

from functools import partial
from itertools import starmap

from pygame import FRect

from game.coach.review.grades import Grade, MoveReview
from game.coach.review.review import Review
from game.i18n import _, ngettext
from game.pdn import Record
from game.play.seats import Computer
from game.rules import Move, Side
from game.tasks import Task
from game.ui import words
from game.ui.graphics.style import ACCENT, BAD, GOOD, INK, MUTED, SMALL, STRONG, TOUCH, XS
from game.ui.panels.analysis import line_text
from game.ui.panels.graph import Graph
from game.ui.panels.move_list import move_title
from game.ui.panels.table import lay_table
from game.ui.scenes.study.stepping import SteppingScene, transport_button
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Action, Widget
from game.ui.widgets.boxes import Row
from game.ui.widgets.button import Button, IconButton, Tool
from game.ui.widgets.text import Bar, Text

_COLOURS = {Grade.BEST: GOOD, Grade.INACCURACY: ACCENT, Grade.MISTAKE: "#ffb870", Grade.BLUNDER: BAD}
_PROGRESS_EVERY = 0.4  # seconds


class ReviewScene(SteppingScene):
    name = "review"

    def __init__(self, stage: Stage, record: Record, game_id: str | None, bottom: Side, ply: int = 0) -> None:
        super().__init__(stage, record, game_id, bottom)
        self.review = Review(
            record.game, stage.profile.review(game_id) if game_id else stage.last_review.get(record.game)
        )
        self.retrying: MoveReview | None = None  # the mistake that the player is trying to mend
        self.judged: MoveReview | None = None  # their try
        self._saved = len(self.review.moves)
        self._stopped = False
        self._rough = False  # graded without the learned evaluation, and so not worth keeping
        self.moves.note = self._sign
        self.cursor.go(ply)

    @property
    def title(self) -> str:
        return _("Review")

    # The grading

    def enter(self) -> None:
        super().enter()
        if not self._stopped:
            self._run()

    def leave(self) -> None:
        super().leave()
        self._save()

    def _run(self) -> None:
        self._stopped = False
        if not self.review.done:
            self.jobs.start("review", self._grade(), lambda done: self._stop())
            self._show_progress()

    def _grade(self) -> Task[None]:
        fetcher, variant = self.stage.fetcher, self.record.game.variant
        yield from fetcher.wait(variant)
        self._rough |= fetcher.lacks(variant)
        yield from self.review.run()

    def _show_progress(self) -> None:
        self.after("progress", _PROGRESS_EVERY, self._show_progress)

    def _stop(self) -> None:
        self._stopped = True
        self.jobs.cancel("review", "progress")
        self._save()
        if self.review.done:
            self.stage.announce(self._accuracies())

    def _save(self) -> None:
        if len(self.review.moves) == self._saved or self._rough:
            return
        self._saved = len(self.review.moves)
        if self.game_id:
            self.stage.profile.save_review(self.game_id, self.review.to_json())
        else:
            self.stage.last_review = {self.record.game: self.review.to_json()}

    def _graded(self, ply: int) -> MoveReview | None:
        """The review of the game's move that led to this ply."""
        on_game = self.cursor.fork is None or ply <= self.cursor.fork
        return self.review.moves[ply - 1] if on_game and 0 < ply <= len(self.review.moves) else None

    def _sign(self, ply: int) -> tuple[str, str]:
        sign = "".join(self.cursor.nodes[ply].marks)
        return sign, next((colour for grade, colour in _COLOURS.items() if grade.mark == sign), INK)

    # Lines and retries

    @property
    def analysis_shown(self) -> bool:
        return super().analysis_shown and not self.retrying

    def follow_cursor(self, *, playing: bool = False) -> None:
        self.jobs.cancel("judge")
        self.retrying = self.judged = None
        super().follow_cursor(playing=playing)
        if graded := self._graded(self.cursor.ply):
            self.stage.announce(f"{graded.grade.title}. {graded.sentence(self._names)}")

    def _visit(self, ply: int) -> None:
        self.cursor.enter(self.cursor.study.main_line[ply])
        self.follow_cursor()

    def _play_line(self, ply: int, line: tuple[Move, ...]) -> None:
        self._visit(ply)
        self.board.show(self.cursor.game)
        self.cursor.try_line(line)
        self.go(ply + 1, playing=True)

    def _retry(self, mistake: MoveReview) -> None:
        self._visit(mistake.ply)
        self.retrying, self.layer.focus_key = mistake, "board"
        self.stage.announce(_("Find a better move"))

    def on_move(self, move: Move) -> None:
        mistake = self.retrying if self.retrying and self.retrying.ply == self.cursor.ply else None
        super().on_move(move)
        if mistake:
            self.retrying = mistake
            self.analysis.stop()
            self.jobs.start("judge", self.review.judge(mistake.ply, move), self._hear_judgement)

    def _hear_judgement(self, judged: MoveReview) -> None:
        self.judged = judged
        self.layer.focus_key = "retry" if judged.grade.faulty else "onward"
        self.stage.play("refuse" if judged.grade.faulty else "right")
        self.stage.announce(judged.grade.title)

    def _to_mistake(self, step: int) -> Action | None:
        """Against the computer, only the player's own mistakes are stops."""
        plies = [each.ply + 1 for each in self.review.mistakes(self.human)][::step]
        return next((partial(self._visit, each) for each in plies if (each - self.cursor.ply) * step > 0), None)

    def _retry_after(self, ply: int) -> Action | None:
        """Straight to the next retry, so that the answer is not seen first."""
        return next((partial(self._retry, each) for each in self.review.mistakes(self.human) if each.ply > ply), None)

    def back(self) -> None:
        if self.retrying:
            self._visit(self.retrying.ply + 1)
        else:
            super().back()

    # Layout

    @property
    def _names(self) -> tuple[str, str]:
        return words.side_names(self.cursor.line.variant, self.settings)

    def _who(self, side: Side) -> str:
        if self.own and isinstance(self.own.opponent, Computer):
            return _("You") if side is self.human else self.own.opponent.character.title
        return words.label(self._names[side])

    def _accuracies(self) -> str:
        scores = ((self._who(side), self.review.accuracy(side)) for side in Side)
        return " · ".join(f"{name} {score}%" for name, score in scores if score is not None)

    def _summary(self) -> tuple[list[Widget], list[Widget]]:
        if (fetcher := self.stage.fetcher).is_fetching(variant := self.record.game.variant) and not self.review.done:
            percent = fetcher.percent([variant])
            return [Text(_("Downloading: {percent}%").format(percent=percent), STRONG), Bar(percent / 100)], []
        if not self.review.done:
            return [Text(_("Stopped") if self._stopped else _("Reviewing…"), STRONG), Bar(self.review.progress)], []
        points = self.review.turning_points()
        numbers = ", ".join(dict.fromkeys(str(self.record.numbering.number(point.ply + 1)) for point in points))
        text = ngettext(
            "The game turned on move {numbers}.", "The game turned on moves {numbers}.", numbers.count(",") + 1
        )
        lines: list[Widget] = [
            Text(_("Accuracy: {sides}").format(sides=self._accuracies()), STRONG),
            Text(
                text.format(numbers=numbers) if points else _("No move changed the course of this game."), SMALL, MUTED
            ),
        ]
        show = Button("turning-points", _("Turning points"), self._list_turning_points if points else None)
        return lines, [show, Button("practise", _("Try again"), self._retry_after(-1), "again", primary=True)]

    def _list_turning_points(self) -> None:
        def item(index: int, point: MoveReview) -> Widget:
            title = f"{move_title(self.record.game, point.ply + 1, self.record.numbering)} · {self._who(point.side)}"
            return self.menu_item(
                f"point-{index}", title, partial(self._visit, point.ply + 1), "warning", point.grade.title
            )

        self.open_menu(_("Turning points"), lambda: list(starmap(item, enumerate(self.review.turning_points()))))

    def _retry_card(self, mistake: MoveReview) -> tuple[list[Widget], list[Widget]]:
        judged = self.judged
        show = Button("best", _("Best line"), partial(self._play_line, mistake.ply, mistake.line), "play")
        if not judged:
            waiting = _("Thinking…") if "judge" in self.jobs else _("Find a better move")
            played = self.board.complaint or _("In the game: {move}").format(move=mistake.move)
            return [Text(waiting, STRONG), Text(played, SMALL, MUTED)], [show]
        if judged.grade.faulty:
            again = Button("retry", _("Try again"), partial(self._retry, mistake), "again", primary=True)
            return [Text(_("Not that one"), STRONG, BAD), Text(judged.sentence(self._names), SMALL, MUTED)], [
                show,
                again,
            ]
        onward = self._retry_after(mistake.ply)
        label = _("Next mistake") if onward else _("To game")
        button = Button("onward", label, onward or partial(self._visit, mistake.ply + 1), "right", primary=True)
        return [Text(_("Right!"), STRONG, GOOD), Text(judged.grade.title, SMALL, MUTED)], [button]

    def _card(self) -> tuple[list[Widget], list[Widget]]:
        """The words under the board, and the buttons that go with them."""
        if self.retrying:
            return self._retry_card(self.retrying)
        if self.analysis_shown:
            return self.analysis.lines(self.cursor.game), [Button("to-game", _("To game"), self.back_to_game, "undo")]
        if not self.cursor.ply:
            return self._summary()
        if not (graded := self._graded(self.cursor.ply)):
            return [Text(self.move_title(), STRONG), Text(_("Not reviewed yet"), SMALL, MUTED)], []
        lines: list[Widget] = [
            Text(
                f"{self.move_title()} · {self._who(graded.side)} · {graded.grade.title}",
                STRONG,
                _COLOURS.get(graded.grade, INK),
            )
        ]
        if not graded.grade.faulty:
            return lines, []
        better = _("Better: {line}").format(line=line_text(self.cursor.line.until(graded.ply), graded.line[:3]))
        lines.append(Text(f"{graded.sentence(self._names)} {better}".strip(), SMALL, MUTED))
        why = partial(self._play_line, self.cursor.ply, graded.refutation) if graded.refutation else None
        return lines, [
            Button("why", _("Why?"), why),
            Button("best", _("Best line"), partial(self._play_line, graded.ply, graded.line)),
            Button("retry", _("Try again"), partial(self._retry, graded), primary=True),
        ]

    def _arrows(self) -> tuple[Move, ...]:
        if self.retrying or self.playing:
            return ()
        if self.analysis_shown:
            return self.analysis.line[:1]
        return (graded.best,) if (graded := self._graded(self.cursor.ply)) and graded.grade.faulty else ()

    def _mistake_tool(self, key: str, label: str, action: Action | None, icon: str) -> Widget:
        tool = Tool(key, label, action, icon).sized(height=48)
        tool.caption = Grade.MISTAKE.title
        return tool

    def _graph(self, height: float) -> Widget:
        game = self.record.game
        chances = self.review.graph()
        if self.board.bottom is Side.SECOND:
            chances = [1 - chance for chance in chances]
        marks = {
            each.ply + 1: (_COLOURS[each.grade], 4.5 if each.grade is Grade.BLUNDER else 3)
            for each in self.review.mistakes()
        }
        ply = self.cursor.ply if self.cursor.fork is None else min(self.cursor.ply, self.cursor.fork)
        graph = Graph(chances, len(game.moves), ply, marks, self._visit).sized(height=height)
        graph.light_below = not words.is_dark(game.variant, self.board.bottom, self.settings)
        return graph

    def layout(self, area: FRect) -> list[Widget]:
        review, tall = self.review, area.h >= 700
        review.mark(self.cursor.study)
        lines, buttons = self._card()
        self.board.arrows = self._arrows()
        self.board.inviting = self.analysis_shown or bool(self.retrying and self.retrying.ply == self.cursor.ply)
        subtitle, switch = self._accuracies(), None
        if not review.done:
            subtitle = _("{percent}% done").format(percent=int(100 * review.progress))
            switch = (
                IconButton("resume", _("Continue"), self._run, "play")
                if self._stopped
                else IconButton("stop", _("Stop"), self._stop, "pause")
            )
        transport = Row(
            self._mistake_tool(
                "previous-mistake", _("Previous mistake"), self._to_mistake(-1) or self.to_ply(0), "first"
            ),
            transport_button("previous", _("Previous move"), self.to_ply(self.cursor.ply - 1), "left"),
            transport_button("next", _("Next move"), self.to_ply(self.cursor.ply + 1), "right"),
            self._mistake_tool("next-mistake", _("Next mistake"), self._to_mistake(1), "last"),
            gap=XS,
        )
        return lay_table(
            self.stage,
            area,
            self.board,
            header=self.header(switch, self.more_button(), subtitle=subtitle),
            above=[self._graph(72 if tall else TOUCH)],
            below=[self.note(lines).sized(height=84 if tall else 66), Row(*buttons, gap=XS).sized(height=TOUCH)],
            filler=self.moves.showing(self.cursor.line, self.cursor.ply),
            footer=transport,
        )
