"""A one-line text field. The host does the editing, so that phones get their own keyboard."""

from pygame import FRect

from game.ui.graphics import style
from game.ui.graphics.paint import Painter
from game.ui.graphics.style import ICON, M, S
from game.ui.widgets.base import Action, Look, Widget


class TextField(Widget):
    def __init__(self, key: str, text: str, prompt: str, icon: str, start_editing: Action, *, editing: bool) -> None:
        super().__init__()
        self.key, self.text, self.prompt, self.icon = key, text, prompt, icon
        self.start_editing, self.editing = start_editing, editing

    @property
    def spoken(self) -> str:
        return f"{self.prompt}: {self.text}"

    def activate(self) -> None:
        self.start_editing()

    def draw(self, paint: Painter, look: Look) -> None:
        rect = self.rect
        paint.box(rect, style.TABLE)
        paint.box(rect, style.ACCENT if self.editing else style.DISABLED, line=1.5)
        paint.icon(self.icon, (rect.x + M + ICON / 2, rect.centery), style.MUTED, 18)
        room = FRect(rect.x + M + ICON + S, rect.centery - 10, rect.w - 2 * M - ICON - S, 21)
        shown = self.text[-60:]
        while shown and paint.fonts.width(shown, style.BODY) > room.w:
            shown = shown[1:]  # the end is where the typing happens
        paint.text(shown or self.prompt, room, style.BODY, style.INK if shown else style.MUTED)
        if self.editing:
            paint.box(FRect(room.x + paint.fonts.width(shown, style.BODY), room.y, 2, room.h), style.ACCENT, 0)
