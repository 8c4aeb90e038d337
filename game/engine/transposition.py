"""The transposition table, in flat arrays: it never grows, and the garbage collector has nothing in it to visit."""

import random
from array import array

from game.rules.fast import PieceValues

KEY_BITS = 64  # the low bits of a tally are the position's key; the evaluation owns the rest
KEY_MASK = (1 << 60) - 1
SLOTS = 1 << 18
SLOT_MASK = SLOTS - 1

LOWER, UPPER, EXACT = 1, 2, 3


def with_keys(values: PieceValues) -> PieceValues:
    """An evaluation's piece values, moved up to make room for random keys whose sum over 32 pieces fits the mask."""
    rng = random.Random(0)
    return [
        [{bit: value << KEY_BITS | rng.getrandbits(55) for bit, value in kind.items()} for kind in side]
        for side in values
    ]


class Table:
    """A position's slot is `key & SLOT_MASK ^ side`. The search reads and writes the columns itself, for speed."""

    __slots__ = ("bounds", "counts", "depths", "keys", "moves", "scores")

    def __init__(self) -> None:
        self.keys = array("q", [0]) * SLOTS
        self.scores = array("h", [0]) * SLOTS
        self.bounds = bytearray(SLOTS)  # 0 where only the move is worth keeping
        self.depths = bytearray(SLOTS)
        self.moves = array("H", [0]) * SLOTS  # the best move's place among those generated
        self.counts = bytearray(SLOTS)  # the no-progress count that the score was found with
