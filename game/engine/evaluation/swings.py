"""How far a search may move a position's estimate, up or down. A locked ending hardly swings, and a tense board does.

The file has a byte for each entry of the evaluation's tables, first for the rise and then for the fall. Each is 128
plus what the entry adds to the swing's logarithm, in eighths of a doubling. They are laid into the low bits of those
entries, so the one sum that gives an estimate gives its swings too.
"""

import gc
from math import log2

from game.engine.data.archive import Archive, DamagedError
from game.engine.evaluation.patterns import Patterns
from game.engine.evaluation.weights import BYTE_BIAS, CHUNK, ENTRY_BYTES
from game.tasks import Task

STEPS = 8  # to a doubling
PLAIN = 16  # margins are multiplied by a swing, and divided by this
LEAST, _MOST = 4, 128
SUM_BITS = 12  # the rise's are lowest, and then the fall's
SUM_MASK = (1 << SUM_BITS) - 1
ALL_PLAIN = (PLAIN,) * (SUM_MASK + 1)  # a tuple is quicker to index than bytes


def swing_by_sum(tables: int) -> bytes:
    """For each sum of so many bytes."""
    least, most = (round(STEPS * log2(swing / PLAIN)) for swing in (LEAST, _MOST))
    between = bytes(round(PLAIN * 2 ** (steps / STEPS)) for steps in range(least, most))
    return (bytes([LEAST]) * (BYTE_BIAS * tables + least) + between).ljust(256 * tables, bytes([_MOST]))


def load(patterns: Patterns, archive: Archive) -> Task[tuple[int, ...]]:
    """Those who need swings search long, so the tables also become tuples of floats, which add up fastest."""
    data, plane = (yield from archive.whole()), sum(patterns.sizes)
    if len(data) != 2 * plane:
        raise DamagedError("swings")
    floats = _Floats()
    for number, size in enumerate(patterns.sizes):
        if isinstance(patterns[number], tuple):  # by a load that was cancelled, or that runs beside this one
            continue
        start = sum(patterns.sizes[:number])
        entries, table = patterns[number][:], list[float]()
        for place, first in enumerate((start, plane + start)):
            memoryview(entries).cast("B")[place::ENTRY_BYTES] = data[first : first + size]
        for first in range(0, size, CHUNK):
            yield
            table += map(floats.__getitem__, entries[first : first + CHUNK])
        patterns[number] = tuple(table)
        gc.collect(0)  # the collector visits a tuple of floats only once, but all of them together would drop frames
    return tuple(swing_by_sum(len(patterns.sizes)))


class _Floats(dict[int, float]):
    """Few entries differ, so they are shared. The fall's byte is moved up to its sum's place."""

    def __missing__(self, entry: int) -> float:
        fall = entry >> 8 & 255
        value = self[entry] = float(entry + (fall << SUM_BITS) - (fall << 8))
        return value
