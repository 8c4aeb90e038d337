"""A short message that floats over the header and goes by itself."""

from pygame import FRect

from game.ui.graphics.fonts import Fonts
from game.ui.graphics.paint import CENTRE, Painter
from game.ui.graphics.style import INK, SMALL_STRONG, TABLE, XS, L, S


class Toast:
    def __init__(self, message: str) -> None:
        self.message = message
        self.seconds = min(8, 1.5 + len(message) / 20)
        self.ends: float | None = None  # set when it is first shown
        self.rect = FRect()

    def lay_out(self, area: FRect, fonts: Fonts) -> None:
        lines = fonts.wrap(self.message[:600], SMALL_STRONG, min(area.w - 2 * S, 460) - 2 * L)[:8]
        width = max(fonts.width(line, SMALL_STRONG) for line in lines) + 1
        self.rect = FRect(0, 0, width + 2 * L, len(lines) * SMALL_STRONG.line + 2 * S)
        self.rect.midtop = area.centerx, area.top + XS

    def draw(self, paint: Painter) -> None:
        paint.box(self.rect, INK)
        paint.text(self.message, self.rect.inflate(-2 * L, -2 * S), SMALL_STRONG, TABLE, CENTRE)
