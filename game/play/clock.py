"""Time controls, and the times of one game."""

from __future__ import annotations

import re
from typing import NamedTuple

MOST_MINUTES, MOST_INCREMENT = 180, 60


class TimeControl(NamedTuple):
    seconds: int
    increment: int = 0  # seconds added after each move

    def __str__(self) -> str:
        """As in PDN."""
        return f"{self.seconds}+{self.increment}"

    @staticmethod
    def read(text: str) -> TimeControl | None:
        found = re.fullmatch(r"([1-9][0-9]{0,4})\+([0-9]{1,2})", text)
        return TimeControl(int(found[1]), int(found[2])) if found else None

    @property
    def title(self) -> str:
        return f"{self.seconds / 60:g}+{self.increment}"

    @property
    def low(self) -> float:
        """The seconds under which a player is warned."""
        return min(30, max(10, self.seconds / 9))


PRESETS = tuple(TimeControl(60 * minutes, more) for minutes, more in ((1, 1), (3, 2), (5, 0), (10, 5), (15, 10)))


class Clock(NamedTuple):
    """Times are in milliseconds."""

    control: TimeControl
    readings: tuple[int, ...] = ()  # what each ply left its player
    spent: int = 0  # on the present turn

    def banked(self, *, to_move: bool) -> int:
        """What the side to move, or the other, had when this turn began."""
        back = 1 + to_move
        return self.readings[-back] if len(self.readings) >= back else 1000 * self.control.seconds

    def after_move(self, ms: int) -> Clock:
        return Clock(self.control, (*self.readings, self.banked(to_move=True) - ms + 1000 * self.control.increment))

    def at(self, plies: int) -> Clock:
        """Moves that are taken back return their time, and those that nobody thought about take none."""
        clock = Clock(self.control, self.readings[:plies])
        while len(clock.readings) < plies:
            clock = Clock(self.control, (*clock.readings, clock.banked(to_move=True)))
        return clock


def budget(seconds: float, increment: int) -> float:
    """The computer's seconds for a move, with so many left. It never spends more than a tenth of them."""
    return min(seconds / 10, seconds / 30 + 0.7 * increment)
