"""The players' strips beside the board, and the line that says what is going on."""

from pygame import FRect

from game.rules import Piece, Side
from game.ui import words
from game.ui.board import sprites
from game.ui.board.themes import THEMES
from game.ui.board.view import BoardView
from game.ui.graphics import style
from game.ui.graphics.art import Point
from game.ui.graphics.fonts import Fonts
from game.ui.graphics.paint import CENTRE, RIGHT, Painter
from game.ui.graphics.style import TOUCH, M
from game.ui.widgets.base import Look, Widget


class Plate(Widget):
    """A player: colour, name, whether it is their turn, and the tray of what they have captured."""

    def __init__(self, board: BoardView, side: Side, name: str, height: float, *, to_move: bool) -> None:
        super().__init__()
        self.board, self.side, self.name, self.to_move = board, side, name, to_move
        self.fixed_height = height
        first, now = board.rested.start.pieces().values(), board.rested.position.pieces().values()
        self.taken = sum(piece.side != side for piece in first) - sum(piece.side != side for piece in now)

    def place(self, rect: FRect, fonts: Fonts) -> None:
        self.rect = rect
        self.board.trays[self.side] = (rect.left + 44 if self.turned else rect.right - 44), rect.centery

    def _draw_piece(self, paint: Painter, piece: Piece, centre: Point, size: float) -> None:
        settings = self.board.settings
        dark = words.is_dark(self.board.position.variant, piece.side, settings)
        if dark:  # a rim, or it would vanish into the table
            paint.dot((centre[0], centre[1] - size * 0.003), size * 0.41 + 0.6, style.DISABLED)
        paint.image(sprites.piece(round(size * paint.scale), THEMES[settings.theme], dark=dark, king=False), centre)

    def draw(self, paint: Painter, look: Look) -> None:
        rect, middle = self.rect, self.rect.centery
        paint.box(rect, style.RAISED if self.to_move else style.SURFACE, 10)
        if self.to_move:
            paint.box(rect, style.ACCENT, 10, line=1.5)
        self._draw_piece(paint, Piece(self.side), (rect.x + 20, middle), 28)
        step = min(7, rect.w * 0.16 / max(1, self.taken))
        for index in reversed(range(self.taken)):
            self._draw_piece(paint, Piece(self.side.other), (rect.right - 44 - index * step, middle), 22)
        if self.taken:
            paint.text(str(self.taken), FRect(rect.right - 34, rect.y, 22, rect.h), style.SMALL_STRONG, align=RIGHT)
        tray = 52 + step * self.taken if self.taken else M
        name = FRect(rect.x + 40, middle - 10, rect.w - 40 - tray, 21)
        paint.text(self.name, name, style.Type(14, self.to_move), style.INK if self.to_move else style.MUTED)


def plates(board: BoardView, names: tuple[str, str], area: FRect, *, playing: bool = True) -> tuple[Plate, Plate]:
    """The far player's and the near one's."""
    height = 32 if area.h < 640 else 40
    turn = board.rested.position.turn if playing else None
    far, near = (
        Plate(board, side, names[side], height, to_move=side is turn) for side in (board.bottom.other, board.bottom)
    )
    return far, near


class Status(Widget):
    """What is going on, and a detail under it."""

    fixed_height: float | None = TOUCH

    def __init__(self, text: str, detail: str = "", colour: str = style.INK) -> None:
        super().__init__()
        self.text, self.detail, self.colour = text, detail, colour

    def draw(self, paint: Painter, look: Look) -> None:
        x, y, width, height = self.rect
        if self.detail:
            top = y + height / 2 - 21
            paint.text(self.text, FRect(x, top, width, 24), style.HEADING, self.colour, CENTRE)
            paint.text(self.detail, FRect(x, top + 24, width, 18), style.SMALL, style.MUTED, CENTRE)
        else:
            paint.text(self.text, self.rect, style.HEADING, self.colour, CENTRE)
