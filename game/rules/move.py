"""A move, as data."""

from typing import NamedTuple

from game.rules.board import Square


class Move(NamedTuple):
    """The start square and every landing, and the squares jumped on the way. `str` gives `11-15` or `9x18x27`."""

    path: tuple[Square, ...]
    captured: tuple[Square, ...] = ()

    @property
    def start(self) -> Square:
        return self.path[0]

    @property
    def end(self) -> Square:
        return self.path[-1]

    def __str__(self) -> str:
        return ("x" if self.captured else "-").join(map(str, self.path))
