"""Moves as changes to bare bitboards.

A caller may give every piece on every square a number. Each move then carries the change in their sum, the accumulator,
so that one addition keeps hash keys and evaluation terms up to date.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeAlias, TypeVar

from game.rules.geometry import each_bit
from game.rules.position import Position

K = TypeVar("K")
V = TypeVar("V")

# values[side][is a king][bit]
PieceValues: TypeAlias = Sequence[Sequence[Mapping[int, int]]]

# How far a move can never be taken back. The draw counts restart on some of these.
KING_STEP, MAN_STEP, CAPTURE = range(3)

MEMO_LIMIT = 10_000  # small enough to be emptied in no time, and to give the garbage collector little to visit


class FastMove:
    """Play it by exclusive-or of `own`, `taken` and `kings` into the three bitboards, and by adding `delta`."""

    __slots__ = ("delta", "history", "kings", "own", "progress", "taken", "worth")

    def __init__(self, own: int, taken: int, kings: int, delta: int, progress: int, worth: tuple[int, ...]) -> None:
        self.own, self.taken, self.kings, self.delta, self.progress = own, taken, kings, delta, progress
        self.worth = worth  # of a capture, under the variant's priorities
        self.history = 0  # free for a search to order moves by


Moves: TypeAlias = Sequence[FastMove]


class Memo(dict[K, V], Generic[K, V]):
    """A table of bounded size, filled on demand."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make

    def __missing__(self, key: K) -> V:
        if len(self) >= MEMO_LIMIT:
            self.clear()
        value = self[key] = self._make(key)
        return value


def total(values: PieceValues, position: Position) -> int:
    return sum(
        values[side][bool(bit & position.kings)][bit]
        for side, pieces in enumerate((position.first, position.second))
        for bit in each_bit(pieces)
    )
