"""What an unexpected error leads to."""

import traceback
from functools import partial

from pygame import FRect

from game import __version__
from game.i18n import _
from game.ui.graphics.paint import CENTRE
from game.ui.graphics.style import MUTED, SMALL, STRONG, XS, L, M
from game.ui.shell.scene import Scene
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Widget
from game.ui.widgets.boxes import Card, Padded, Stack, spring
from game.ui.widgets.button import Button
from game.ui.widgets.text import Picture, Text


class ErrorScene(Scene):
    name = "error"
    first_focus = "menu"

    def __init__(self, stage: Stage, error: Exception) -> None:
        super().__init__(stage)
        self.error = error

    @property
    def title(self) -> str:
        return _("Something went wrong")

    def layout(self, area: FRect) -> list[Widget]:
        details = f"Crownhead {__version__}\n{''.join(traceback.format_exception(self.error))}"
        apology = _("This is a fault in Crownhead, and nothing you did. Your game is saved: continue it from the menu.")
        cause = Text(f"{type(self.error).__name__}: {self.error}"[:400], SMALL, MUTED)
        copy = Button("copy", _("Copy details"), partial(self.stage.host.copy, details), "copy")
        report = Card(Stack(Stack(Text(_("If you report it"), STRONG), cause, gap=XS), copy, gap=M))
        menu = Button("menu", _("Menu"), self.back, primary=True)
        words = Padded(Stack(Text(apology, align=CENTRE), menu, report, gap=L), widest=380)
        return self.page(area, self.sheet.holding(Stack(spring(), Picture("faces/pip", 128), words, spring(), gap=L)))
