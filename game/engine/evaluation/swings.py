"""How far a search may move a position's estimate, up or down. A locked ending hardly swings, and a tense board does.

The file has a byte for each entry of the evaluation's tables, first for the rise and then for the fall. Each is 128
plus what the entry adds to the swing's logarithm, in eighths of a doubling. They are laid into the high halves of those
entries, so the one sum that gives an estimate gives its swings too.
"""

from array import array
from collections.abc import Sequence

from game.engine.data.archive import Archive, DamagedError
from game.engine.evaluation.weights import BYTE_BIAS, ENTRY_BYTES
from game.tasks import Task

STEPS = 8  # to a doubling
PLAIN = 16  # margins are multiplied by a swing, and divided by this
LEAST, _MOST = 4, 128
ALL_PLAIN = bytes([PLAIN]) * 65536

_RISE_AT, _FALL_AT = 4, 6  # bytes into an entry


def swing_by_sum(tables: int) -> bytes:
    """For each sum of so many bytes."""
    steps = (total - BYTE_BIAS * tables for total in range(256 * tables))
    return bytes(min(_MOST, max(LEAST, round(PLAIN * 2 ** (each / STEPS)))) for each in steps)


def load(tables: Sequence["array[int]"], archive: Archive) -> Task[bytes]:
    data, start = (yield from archive.whole()), 0
    if len(data) != 2 * sum(map(len, tables)):
        raise DamagedError("swings")
    for place in _RISE_AT, _FALL_AT:
        for table in tables:
            memoryview(table).cast("B")[place::ENTRY_BYTES] = data[start : start + len(table)]
            start += len(table)
            yield
    return swing_by_sum(len(tables))
