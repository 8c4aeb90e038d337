"""A board whose squares can be chosen, by pointer or by a keyboard cursor."""

from collections.abc import Callable

from game.profile import Settings
from game.rules import Position
from game.ui import words
from game.ui.art import Point
from game.ui.board.diagram import Diagram
from game.ui.paint import Painter
from game.ui.widgets.base import ARROWS


class SquarePicker(Diagram):
    key = "board"

    def __init__(self, position: Position, settings: Settings, on_tap: Callable[[int], object]) -> None:
        super().__init__(position, settings)
        self.on_tap = on_tap
        self.cursor = 10
        self._pressed: int | None = None

    @property
    def spoken(self) -> str:
        return words.square(self.position, self.cursor, self.settings)

    def pixel(self, point: Point) -> Point:
        return point[0] * self.grid.scale, point[1] * self.grid.scale

    def press(self, point: Point) -> None:
        self._pressed = self.grid.square_at(self.pixel(point))

    def release(self, point: Point) -> None:
        square, self._pressed = self._pressed, None
        if square and square == self.grid.square_at(self.pixel(point)):
            self.cursor = square
            self.activate()

    def abandon(self) -> None:
        self._pressed = None

    def activate(self) -> None:
        self.on_tap(self.cursor)

    def on_key(self, key: int) -> bool:
        if key not in ARROWS:
            return super().on_key(key)
        self.cursor = self.grid.neighbour(self.cursor, ARROWS[key]) or self.cursor
        return True

    def draw_focus(self, paint: Painter) -> None:
        self.mark(paint, "cursor", [self.cursor], "#ffffff")
