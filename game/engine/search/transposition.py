"""The transposition table, in flat arrays: it never grows, and the garbage collector has nothing in it to visit."""

from array import array

SLOTS = 1 << 17
SLOT_MASK = SLOTS - 1

LOWER, UPPER, EXACT = 1, 2, 3


class Table:
    """A position's slot is `key & SLOT_MASK ^ side`. The search reads and writes the columns itself, for speed."""

    __slots__ = ("bounds", "depths", "keys", "moves", "quiets", "salt", "scores")

    def __init__(self) -> None:
        self.keys = array("Q", [0]) * SLOTS
        self.scores = array("h", [0]) * SLOTS
        self.bounds = bytearray(SLOTS)  # 0 where only the move is worth keeping
        self.depths = bytearray(SLOTS)
        self.moves = bytearray(SLOTS)  # the best move's place among those generated
        self.quiets = bytearray(SLOTS)  # the no-progress count that the score was found with
        self.salt = 0  # added to every key

    def forget(self) -> None:
        """Take no time over it: the keys change, but not the slots, so a search goes exactly as in a new table."""
        self.salt += SLOTS
