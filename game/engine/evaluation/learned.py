"""The evaluation learned from self-play: pattern tables for what is local, and one hidden layer for what is not.

Both live in the accumulator, for either side to move. The layer's units are lanes of one integer, so that Python's
long arithmetic does the work of vector instructions.
"""

import struct
from operator import getitem

from game.engine.data.archive import Archive, DamagedError
from game.engine.evaluation.accumulator import INDEX_SHIFT, counter_shift, sum_shift
from game.engine.evaluation.features import INDEX_BITS, UNIT_SCALE, UNITS, shape_of
from game.rules import Position, Side, Variant
from game.rules.fast.moves import PieceValues
from game.tasks import Task

_LANE = 15  # bits. A lane holds its unit plus 2**14, so its top bit is set unless the unit is negative
_TOP_BITS = sum(1 << _LANE * unit + _LANE - 1 for unit in range(UNITS))
_LINKS = struct.Struct(f"<{UNITS}h")
_CHUNK = 8192  # entries read between yields


def fits(position: Position) -> bool:
    """Whether the table of material counts as far as this position's."""
    shape, armies = shape_of(position.variant.geometry), map(position.army, Side)
    return all(army.size <= shape.most_men and army.kings <= shape.most_kings for army in armies)


class Learned:
    values: PieceValues
    empty_board: int

    def __init__(self, variant: Variant, tables: list[tuple[int, ...]]) -> None:
        self._tables, self._full_board = tuple(tables), shape_of(variant.geometry).full_board
        self._layer_weight, self._rounding = self._full_board // UNIT_SCALE, self._full_board // 2
        # Each of these has the first mover's view, then the second's.
        self.index_shifts = INDEX_SHIFT, INDEX_SHIFT + INDEX_BITS * len(tables)
        self.layer_shifts = sum_shift(variant), sum_shift(variant) + _LANE * UNITS
        self._read = [struct.Struct(f"<{shift // 8}x{len(tables)}H").unpack_from for shift in self.index_shifts]
        self._index_mask, self._index_bytes = (1 << counter_shift(variant)) - 1, counter_shift(variant) // 8

    def evaluate(self, acc: int, own: int, enemy: int, kings: int, side: int, pieces: int) -> int:
        indices = self._read[side]((acc & self._index_mask).to_bytes(self._index_bytes, "little"))
        # An entry is its ending weight, plus 65536 times what the opening adds to that.
        if len(indices) == 7:  # spelled out, this saves a fiftieth of a search's time
            m, a, b, c, d, e, f = indices
            material, near_left, near, near_right, far_left, far, far_right = self._tables
            total: int = material[m] + near_left[a] + near[b] + near_right[c] + far_left[d] + far[e] + far_right[f]
        else:
            total = sum(map(getitem, self._tables, indices))
        total += 32768

        units = acc >> self.layer_shifts[side]
        active = units & _TOP_BITS
        # With the negative units masked off, the remainder by 2**15 + 1 is the even lanes less the odd ones.
        layer = (units & active - (active >> 14)) % 32769
        if layer > 16384:
            layer -= 32769
        tapered = (total >> 16) * pieces + layer * self._layer_weight + self._rounding
        return (total & 65535) - 32768 + tapered // self._full_board


def load(variant: Variant, archive: Archive) -> Task[Learned]:
    """The file has each feature's links and then the biases, as 16-bit numbers, then the tables' 32-bit entries."""
    shape, data = shape_of(variant.geometry), memoryview((yield from archive.whole()))
    links_size = (shape.features + 1) * _LINKS.size
    if len(data) != links_size + 4 * shape.entries:
        raise DamagedError("weights")
    rows = []
    for links in _LINKS.iter_unpack(data[:links_size]):
        rows.append(sum(link << _LANE * unit for unit, link in enumerate(links)))
        yield
    # A tuple is quicker to index than an array, and stays small when equal entries are one object.
    entries, shared, tables = data[links_size:].cast("i"), dict[int, int](), []
    for start, size in zip(shape.starts, shape.sizes, strict=True):
        table: list[int] = []
        for first in range(start, start + size, _CHUNK):
            chunk = entries[first : min(start + size, first + _CHUNK)].tolist()
            table += map(shared.setdefault, chunk, chunk)
            yield
        tables.append(tuple(table))
    learned = Learned(variant, tables)

    def value(view: int, side: int, king: int, bit: int) -> int:
        number = shape.feature(view, side, king, bit)
        indices = sum(table[number] << INDEX_BITS * place for place, table in enumerate(shape.tables))
        return (indices << learned.index_shifts[view]) + (rows[number] << learned.layer_shifts[view])

    values: list[list[dict[int, int]]] = [[], []]
    for side in (0, 1):
        for king in (0, 1):
            yield
            bits = variant.geometry.bits
            values[side].append({bit: value(0, side, king, bit) + value(1, side, king, bit) for bit in bits})
    learned.values, learned.empty_board = values, sum(rows[-1] + _TOP_BITS << shift for shift in learned.layer_shifts)
    return learned
