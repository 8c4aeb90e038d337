"""What one search leaves for the next. The transposition table is in flat arrays, which never grow and give the garbage
collector nothing to visit.
"""

from array import array

from game.rules.fast.moves import Moves

SLOTS = 1 << 17
SLOT_MASK = SLOTS - 1

LOWER, UPPER, EXACT = 1, 2, 3

Seen = tuple[dict[int, int], dict[int, Moves]]  # estimates and captures, by key


class Table:
    """A position's slot is `key & SLOT_MASK ^ side`. The search reads and writes the columns itself, for speed."""

    __slots__ = ("_seen", "bounds", "depths", "keys", "moves", "quiets", "salt", "scores")

    def __init__(self) -> None:
        self.keys = array("Q", [0]) * SLOTS
        self.scores = array("h", [0]) * SLOTS
        self.bounds = bytearray(SLOTS)  # 0 where only the move is worth keeping
        self.depths = bytearray(SLOTS)
        self.moves = bytearray(SLOTS)  # the best move's place among those generated
        self.quiets = bytearray(SLOTS)  # the no-progress count that the score was found with
        self.salt = 0  # added to every key
        self._seen: dict[int, tuple[Seen, Seen]] = {}

    def seen(self, table_pieces: int) -> tuple[Seen, Seen]:
        """For each side to move. It outlasts a search, unless an estimate would then hide the tablebase's result."""
        if table_pieces not in self._seen:
            self._seen = {table_pieces: (({}, {}), ({}, {}))}
        return self._seen[table_pieces]

    def forget(self) -> None:
        """Take no time over it: the keys change, but not the slots, so a search goes exactly as in a new table."""
        self.salt += SLOTS
        self._seen = {}
