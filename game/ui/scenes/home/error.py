"""What an unexpected error leads to."""

import traceback
from functools import partial

from pygame import FRect

from game import __version__
from game.i18n import _
from game.ui.graphics.paint import CENTRE
from game.ui.graphics.style import CAPTION, MUTED, L
from game.ui.shell.scene import Scene
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Widget
from game.ui.widgets.boxes import Padded, Row, Stack, spring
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
        cause = Text(f"{type(self.error).__name__}: {self.error}"[:400], CAPTION, MUTED, CENTRE)
        words = Padded(Stack(Text(apology, align=CENTRE), cause, gap=L), widest=380)
        story = Stack(spring(), Picture("faces/pip", 128), words, spring(), gap=L)
        copy = Button("copy", _("Copy details"), partial(self.stage.host.copy, details), "copy")
        return self.page(area, self.sheet.holding(story), Row(copy, Button("menu", _("Menu"), self.back, primary=True)))
