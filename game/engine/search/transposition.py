"""What one search leaves for the next. The transposition table is one flat array, which never grows and gives the
garbage collector nothing to visit. All that a slot holds lies together, so a visit waits for memory only once.
"""

from array import array
from struct import Struct

from game.rules.fast.moves import Moves

SLOTS, WORDS = 1 << 17, 4
SLOT_MASK = WORDS * (SLOTS - 1)

LOWER, UPPER, EXACT = 1, 2, 3

# A slot has four words. The first two are a position's key and its estimate; the others may be another position's.
ESTIMATE, KEY = 1, 2
# The key again, and then: the score; its bound, or 0 where only the move is worth keeping; the depth; the best move's
# place among those generated; the no-progress count that the score was found with.
RESULT = Struct("qhBBBB")


class Table:
    """A position's slot begins at word `key & SLOT_MASK ^ WORDS * side`. The search reads and writes it itself."""

    __slots__ = ("found", "salt", "words")

    def __init__(self) -> None:
        self.words = array("q", [0]) * (WORDS * SLOTS)
        self.found: tuple[dict[int, Moves], ...] = {}, {}  # captures that took work, by side and key
        self.salt = 0  # added to the accumulator, and so to every key

    def forget(self) -> None:
        """Take no time over it: the keys change, but not the slots, so a search goes exactly as in a new table."""
        self.salt += WORDS * SLOTS
        self.found = {}, {}
