"""The opening book: for each position in it, the moves that a deep search found sound.

The file is a sorted run of records of one size. Each has the position, as one number of nine bytes, big-endian: the
first mover's board, the second's, and the side to move. Then come a score plus 128, and 16 bits, one for each sound
move in the order of `legal_moves`. No position with a king is in it.
"""

import random
import struct
from bisect import bisect_left

from game.engine.archive import DamagedError
from game.engine.verdict import Verdict
from game.rules import Position

RECORD = struct.Struct(">9sBH")


def key_of(position: Position) -> bytes:
    return (position.first << 36 | position.second << 1 | position.turn).to_bytes(9, "big")


class Book:
    def __init__(self, data: bytes) -> None:
        if len(data) % RECORD.size:
            raise DamagedError("book")
        self._data = data

    def choose(self, position: Position, rng: random.Random) -> Verdict | None:
        key, starts = key_of(position), range(0, len(self._data), RECORD.size)
        found = bisect_left(starts, key, key=lambda start: self._data[start : start + len(key)])
        if position.kings or found == len(starts):
            return None
        stored, score, sound = RECORD.unpack_from(self._data, starts[found])
        if stored != key:
            return None
        move = rng.choice([move for number, move in enumerate(position.legal_moves()) if sound >> number & 1])
        return Verdict(move, score - 128, (move,))
