"""The colours, the type scale and the spacing scale."""

from typing import NamedTuple

TABLE = "#14181d"
SURFACE = "#232a33"
RAISED = "#303945"
HOVER = "#3b4553"
INK = "#f2ede4"
MUTED = "#b0b8c1"
DISABLED = "#69727d"
ACCENT = "#e9b949"
ACCENT_HOVER = "#f5cc6c"
ON_ACCENT = "#211804"
LIGHT_SHARE, DARK_SHARE = "#cfc8b8", "#3a4a6b"  # of the chances
GOOD = "#8fd6a0"
BAD = "#ffa396"
BAD_HOVER = "#ffbcb2"
# On the board, each has one meaning, and a shape of its own as well.
CAN_MOVE = "#46e878"
MUST_CAPTURE = "#ff7a59"
ADVICE = "#cfa6ff"
FAULT = "#ff5d6c"


class Type(NamedTuple):
    size: int
    bold: bool = False

    @property
    def line(self) -> int:
        return round(self.size * 1.4)


DISPLAY = Type(36, bold=True)
TITLE = Type(22, bold=True)
HEADING = Type(17, bold=True)
STRONG = Type(15, bold=True)
BODY = Type(15)
SMALL = Type(13)
SMALL_STRONG = Type(13, bold=True)
CAPTION = Type(12)
SMALLEST_SIZE = 11  # text shrinks this far to fit before it is cut

XS, S, M, L, XL = 4, 8, 12, 16, 24
TOUCH = 44  # the smallest control
RADIUS = 12
ICON = 22
PAGE_WIDTH = 620
DESKTOP, DESKTOP_WIDTH = 900, 1060  # from this width, a page has two columns, and takes up to this
