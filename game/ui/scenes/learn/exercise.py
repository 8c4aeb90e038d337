"""What puzzles and lessons share: the player moves, and the board plays out the answer."""

from functools import partial

import pygame
from pygame import FRect

from game.coach.exercise import Exercise
from game.i18n import _
from game.rules import Move
from game.ui import words
from game.ui.board.view import BoardView
from game.ui.graphics.paint import CENTRE, Painter
from game.ui.graphics.style import ACCENT, BODY, HEADING, INK, SURFACE, TOUCH, XS
from game.ui.panels.table import is_wide, lay_table
from game.ui.shell.scene import Scene
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Action, Look, Widget
from game.ui.widgets.boxes import Stack, spring
from game.ui.widgets.button import IconButton
from game.ui.widgets.text import Picture

_BEAT = 0.3  # seconds before each move that the board plays


class _Message(Widget):
    """A headline over a text, centred together on a card whose height stays the same from step to step."""

    def __init__(self, headline: str, text: str, colour: str) -> None:
        super().__init__()
        self.headline, self.text, self.colour = headline, text, colour

    def draw(self, paint: Painter, look: Look) -> None:
        paint.box(self.rect, SURFACE)
        room = self.rect.inflate(-24, -2 * XS)
        lines, face = paint.fonts.fit(self.text, BODY, room.w, room.h - HEADING.line)
        height = len(lines) * face.line if self.text else 0
        top = room.centery - (HEADING.line + height) / 2
        paint.text(self.headline, FRect(room.x, top, room.w, HEADING.line), HEADING, self.colour, CENTRE)
        paint.text(self.text, FRect(room.x, top + HEADING.line, room.w, height or face.line), face, align=CENTRE)


class ExerciseScene(Scene):
    """The exercise's cursor moves at once, and the board follows it a ply at a time."""

    first_focus = "board"
    answered = True  # the wrong try has its answer
    face = "faces/sage"  # fills the panel on a desktop

    def __init__(self, stage: Stage, exercise: Exercise) -> None:
        super().__init__(stage)
        self.exercise, game = exercise, exercise.cursor.game
        self.board = BoardView(stage, game, game.start.turn, self.on_move, self._play_on)
        self.message = "", "", INK  # a headline, a text, and the headline's colour
        self._stepping = False  # the player has taken over from `perform`

    def on_move(self, move: Move) -> None:
        raise NotImplementedError

    def on_performed(self) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        self._play_on()

    def say(self, headline: str, text: str, colour: str = INK) -> None:
        self.message = headline, text, colour
        self.stage.announce(f"{headline}. {text}")

    def ask(self) -> None:
        """Take back any wrong move, and wait for the player's."""
        self.jobs.cancel()
        self._stepping = False
        self.exercise.take_back()
        game = self.exercise.cursor.game
        self.board.show(game)
        self.board.offer(game.position.legal_moves())
        self.layer.focus_key = "board"

    @property
    def wrong(self) -> bool:
        """Whether a wrong try is on the board."""
        return self.exercise.cursor.fork is not None

    def _step(self, ply: int) -> None:
        self.jobs.cancel("beat")
        self._stepping = True
        self.board.go(game := self.exercise.cursor.line.until(ply))
        self.stage.announce(words.move(game.positions[-2], game.moves[-1], self.settings) if ply else _("First move"))

    def _stepper(self, step: int) -> Action | None:
        cursor, ply = self.exercise.cursor, len(self.board.game.moves) + step
        if cursor.fork is None or not self.answered:
            return None
        return partial(self._step, ply) if cursor.fork <= ply <= cursor.ply else None

    def steppers(self) -> list[Widget]:
        """Through a wrong try and its answer."""
        return [
            IconButton("previous", _("Previous move"), self._stepper(-1), "left").sized(TOUCH),
            IconButton("forward", _("Next move"), self._stepper(1), "right").sized(TOUCH),
        ]

    def shortcuts(self) -> dict[int, Action | None]:
        return {pygame.K_f: self.board.flip}

    @property
    def _behind(self) -> bool:
        return len(self.board.game.moves) < self.exercise.cursor.ply

    def perform(self) -> None:
        """Play the next move at once and the others in turn, then call `on_performed`."""
        if not self._behind:
            self.on_performed()
            return
        game = self.exercise.cursor.line.until(len(self.board.game.moves) + 1)
        self.stage.announce(words.move(self.board.position, game.moves[-1], self.settings))
        self.board.go(game)

    def _play_on(self) -> None:
        if not (self.board.entry or self._stepping):
            self.after("beat", _BEAT * self._behind, self.perform)

    def lay_out_with(self, area: FRect, header: Widget, footer: Widget, text_height: float) -> list[Widget]:
        headline, text, colour = self.message
        if self.board.complaint:
            headline, colour = self.board.complaint, ACCENT
        card = _Message(headline, text, colour).sized(height=text_height + (61 if area.h >= 640 else 32))
        face = Stack(spring(), Picture(self.face, 168)).sized(grows=True) if is_wide(area) else None
        above = [Widget()] if face else []
        return lay_table(
            self.stage, area, self.board, header=header, above=above, below=[card], filler=face, footer=footer
        )
