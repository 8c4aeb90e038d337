"""One game in a list: the library's, or a file's."""

from pygame import FRect

from game.i18n import _
from game.ui.graphics import style
from game.ui.graphics.art import Point
from game.ui.graphics.paint import CENTRE, Painter
from game.ui.graphics.style import TOUCH, XS, M
from game.ui.widgets.base import Action, Look, Widget

ROW_HEIGHT = 62
_SCORES = {"1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½"}


def score_text(result: str) -> str:
    return _SCORES.get(result, "–")


class GameRow(Widget):
    """A badge with the result, a title over a detail, and at the end an icon with an action of its own."""

    is_ticked: bool | None = None  # while games are being selected

    def __init__(
        self, badge: tuple[str, str], title: str, detail: str, action: Action, extra: tuple[str, Action] | None
    ) -> None:
        super().__init__()
        self.badge, self.title, self.detail, self.action, self.extra = badge, title, detail, action, extra

    @property
    def spoken(self) -> str:
        state = _("Selected") if self.is_ticked else ""
        return ". ".join(filter(None, [state, self.title, self.badge[0], self.detail]))

    def ticked(self, tick: bool) -> "GameRow":
        self.is_ticked = tick
        return self

    def activate(self) -> None:
        self.action()

    def release(self, point: Point) -> None:
        if self.extra and point[0] > self.rect.right - TOUCH - XS:
            self.extra[1]()
        else:
            self.action()

    def draw(self, paint: Painter, look: Look) -> None:
        rect, middle = self.rect, self.rect.centery
        paint.box(rect, style.HOVER if look.pressed else style.SURFACE)
        badge = FRect(rect.x + 8, middle - 15, 54, 30)
        paint.box(badge, style.TABLE, 8)
        paint.text(self.badge[0], badge.inflate(-4, -8), style.SMALL_STRONG, self.badge[1], CENTRE)
        room = rect.right - badge.right - 10 - (TOUCH if self.extra or self.is_ticked is not None else M)
        paint.line(self.title, FRect(badge.right + 10, middle - 20, room, 21), style.STRONG)
        paint.line(self.detail, FRect(badge.right + 10, middle + 2, room, 18), style.SMALL, style.MUTED)
        if self.is_ticked is not None:
            box = FRect(rect.right - TOUCH / 2 - 14, middle - 12, 24, 24)
            paint.box(box, style.ACCENT if self.is_ticked else style.MUTED, 7, line=0 if self.is_ticked else 1.5)
            if self.is_ticked:
                paint.icon("check", box.center, style.ON_ACCENT, 16)
        elif self.extra:
            paint.icon(self.extra[0], (rect.right - TOUCH / 2 - 2, middle), style.MUTED, 20)
