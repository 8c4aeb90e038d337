"""The boards to choose from."""

from typing import NamedTuple

from game.i18n import N_


class Theme(NamedTuple):
    title: str
    light: str
    dark: str
    frame: str
    marks: tuple[str, str]  # rings, dots and arrows: for play on the dark squares, and on the light ones
    grain: int  # how strongly the grain shows, in levels of 255
    pieces: str = ""  # the ending of the piece pictures' names


THEMES = {
    "walnut": Theme(N_("Walnut"), "#e4c697", "#96633f", "#4a2e1c", ("#ffd45e", "#f0701a"), grain=20),
    "slate": Theme(N_("Slate"), "#c9d1cd", "#5f8080", "#26363a", ("#ffd45e", "#f0701a"), grain=9),
    # Blue against yellow or orange, and black against white, are told apart with every kind of colour blindness.
    "contrast": Theme(
        N_("Contrast"), "#eef2f7", "#2f74d0", "#000000", ("#ffe600", "#e66100"), grain=0, pieces="-plain"
    ),
}
