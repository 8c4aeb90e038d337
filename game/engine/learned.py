"""The evaluation learned from self-play: pattern tables for what is local, and one hidden layer for what is not.

Both live in the tally, for either side to move. The layer's units are lanes of one integer, so that Python's long
arithmetic does the work of vector instructions.
"""

import struct

from game.engine.archive import Archive, DamagedError
from game.engine.regions import ENTRIES, FEATURES, FULL_BOARD, TABLE_STARTS, TABLES, UNIT_SCALE, UNITS, feature
from game.engine.tally import ALARM_SHIFT, INDEX_SHIFT, SUM_SHIFT
from game.rules.fast import PieceValues
from game.rules.geometry import BITS
from game.tasks import Task

MAX_ARMY = 12  # the table of material counts no further

_LANE = 15  # bits. A lane holds its unit plus 2**14, so its top bit is set unless the unit is negative
_TOP_BITS = sum(1 << _LANE * unit + _LANE - 1 for unit in range(UNITS))
_LAYER_SHIFTS = SUM_SHIFT, SUM_SHIFT + _LANE * UNITS
_INDEX_SHIFTS = INDEX_SHIFT, INDEX_SHIFT + 16 * len(TABLES)
_INDEX_MASK, _INDEX_BYTES = (1 << ALARM_SHIFT) - 1, ALARM_SHIFT // 8
_READ_INDICES = [struct.Struct(f"<{shift // 8}x{len(TABLES)}H").unpack_from for shift in _INDEX_SHIFTS]
_LINKS = struct.Struct(f"<{UNITS}h")
_CHUNK = 8192  # entries read between yields
_LAYER_WEIGHT = FULL_BOARD // UNIT_SCALE


class Learned:
    def __init__(self, values: PieceValues, empty_board: int, tables: list[tuple[int, ...]]) -> None:
        self.values, self.empty_board = values, empty_board
        self._tables = tuple(tables)

    def evaluate(self, tally: int, own: int, enemy: int, kings: int, side: int, pieces: int) -> int:
        material, near_left, near, near_right, far_left, far, far_right = self._tables
        m, a, b, c, d, e, f = _READ_INDICES[side]((tally & _INDEX_MASK).to_bytes(_INDEX_BYTES, "little"))
        # An entry is its ending weight, plus 65536 times what the opening adds to that.
        total: int = material[m] + near_left[a] + near[b] + near_right[c] + far_left[d] + far[e] + far_right[f] + 32768

        units = tally >> _LAYER_SHIFTS[side]
        active = units & _TOP_BITS
        # With the negative units masked off, the remainder by 2**15 + 1 is the even lanes less the odd ones.
        layer = (units & active - (active >> 14)) % 32769
        if layer > 16384:
            layer -= 32769
        return (total & 65535) - 32768 + ((total >> 16) * pieces + layer * _LAYER_WEIGHT + 12) // FULL_BOARD


def load(archive: Archive) -> Task[Learned]:
    """The file has each feature's links and then the biases, as 16-bit numbers, then the tables' 32-bit entries."""
    data = memoryview((yield from archive.whole()))
    links_size = (FEATURES + 1) * _LINKS.size
    if len(data) != links_size + 4 * ENTRIES:
        raise DamagedError("weights")
    rows = []
    for links in _LINKS.iter_unpack(data[:links_size]):
        rows.append(sum(link << _LANE * unit for unit, link in enumerate(links)))
        yield
    # A tuple is quicker to index than an array, and stays small when equal entries are one object.
    entries, shared, tables = data[links_size:].cast("i"), dict[int, int](), []
    for start, end in zip(TABLE_STARTS, [*TABLE_STARTS[1:], ENTRIES], strict=True):
        table: list[int] = []
        for first in range(start, end, _CHUNK):
            chunk = entries[first : min(end, first + _CHUNK)].tolist()
            table += map(shared.setdefault, chunk, chunk)
            yield
        tables.append(tuple(table))

    def value(view: int, number: int) -> int:
        indices = sum(table[number] << 16 * place for place, table in enumerate(TABLES))
        return (indices << _INDEX_SHIFTS[view]) + (rows[number] << _LAYER_SHIFTS[view])

    values: list[list[dict[int, int]]] = [[], []]
    for side in (0, 1):
        for king in (0, 1):
            values[side].append(
                {bit: sum(value(view, feature(view, side, king, bit)) for view in (0, 1)) for bit in BITS}
            )
            yield
    return Learned(values, sum(rows[FEATURES] + _TOP_BITS << shift for shift in _LAYER_SHIFTS), tables)
