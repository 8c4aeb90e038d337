"""A card over the scene, which takes all input until it is closed."""

from collections.abc import Callable

from pygame import FRect

from game.i18n import _
from game.ui.graphics.fonts import Fonts
from game.ui.graphics.paint import Painter
from game.ui.graphics.style import HOVER, INK, TABLE, TITLE, TOUCH, XS, L, M, S
from game.ui.widgets.base import Action, Look, Widget
from game.ui.widgets.boxes import Padded, Row, Stack
from game.ui.widgets.button import IconButton
from game.ui.widgets.layer import Layer
from game.ui.widgets.scroll import Sheet
from game.ui.widgets.text import Text

_WIDTH, _NARROWEST = 400, 290


class _Frame(Padded):
    def draw(self, paint: Painter, look: Look) -> None:
        paint.box(self.rect, TABLE, 20)
        paint.box(self.rect, HOVER, 20, line=1)


class Dialog:
    """`body` is called at every layout.

    One that is `aside` leaves the board lit, and in view where it can. One that is `unasked` opens by itself. The last
    `footing` parts of the body stay in place while the rest scrolls.
    """

    colour = INK  # of the title
    widest = _WIDTH
    # As of the last layout: the screen is tall, and the dialog takes the place of the panel beside the board.
    roomy = replaces_panel = False

    def __init__(
        self,
        name: str,
        title: str,
        body: Callable[[], Widget],
        *,
        focus_key: str = "",
        aside: bool = False,
        turned: bool = False,
        unasked: bool = False,
        footing: int = 0,
    ) -> None:
        self.name, self.title, self.body, self.aside, self.turned = name, title, body, aside, turned
        self.unasked, self._footing = unasked, footing
        self.layer = Layer(focus_key)
        self.rect = FRect()
        self._sheet = Sheet()

    def lay_out(self, area: FRect, fonts: Fonts, close: Action, board: FRect | None) -> None:
        header = Row(
            Text(self.title, TITLE, self.colour).sized(height=TOUCH), IconButton("close", _("Close"), close, "close")
        )
        self.roomy = area.h >= 700
        body = self.body()
        cut = len(body.children) - self._footing
        body.children, foot = body.children[:cut], body.children[cut:]
        frame = _Frame(Stack(header, self._sheet.holding(body), *foot, gap=XS), L, M)
        room = area.inflate(-2 * S, -2 * S)
        self.replaces_panel = bool(self.aside and board and room.right - board.right > _NARROWEST)
        if board and self.replaces_panel:
            room = FRect(board.right + S, room.y, min(room.right - board.right - S, _WIDTH + 2 * L), room.h)
        width = min(room.w, self.widest)
        height = frame.height(width, fonts) + self._sheet.full_height(width - 2 * L, fonts)
        self.rect = FRect(0, 0, width, min(room.h, height))
        self.rect.center = room.center
        if area.h > area.w and area.w < 1.3 * _WIDTH:
            self.rect.bottom = room.bottom  # under the thumb
        frame.place(self.rect.copy(), fonts)
        if self.turned:
            for widget in frame.walk():
                widget.rect.center = 2 * room.centerx - widget.rect.centerx, 2 * room.centery - widget.rect.centery
                widget.turned = not widget.children
            self.rect = frame.rect
        self.layer.widgets = [frame]
        if not self.layer.focus_key:
            self.layer.focus_key = next((each.key for each in body.walk() if each.key and each.enabled), "")
