"""The evaluation learned from self-play: pattern tables for what is local, and one hidden layer for what is not.

Both live in the accumulator, for either side to move. The layer's units are lanes of one integer, so that Python's
long arithmetic does the work of vector instructions.
"""

from math import floor

from game.engine.data.archive import Archive
from game.engine.evaluation import weights
from game.engine.evaluation.accumulator import sum_shift
from game.engine.evaluation.features import FINE, INDEX_BITS, most_kings
from game.engine.evaluation.patterns import Patterns
from game.engine.evaluation.weights import CHANGE_SHIFT, WEIGHT_BIAS, WEIGHT_SHIFT
from game.rules import Position, Side, Variant
from game.rules.fast.moves import PieceValues
from game.tasks import Task

_LANE = 15  # bits. A lane holds its unit plus 2**14, so its top bit is set unless the unit is negative
_ROUNDING = 4 - (WEIGHT_BIAS << FINE)  # which also takes off the bias


def fits(position: Position) -> bool:
    """Whether the table of material counts as far as this position's."""
    geometry, armies = position.variant.geometry, map(position.army, Side)
    return all(army.size <= geometry.army and army.kings <= most_kings(geometry) for army in armies)


class Learned:
    values: PieceValues
    empty_board: int

    def __init__(self, variant: Variant, stored: weights.Stored) -> None:
        shape, start = stored.shape, sum_shift(variant)
        self.patterns = Patterns(stored.tables)
        # A sum's change is both tapered and taken out of its place by one product.
        self._taper_from = variant.geometry.army + (1 << CHANGE_SHIFT - WEIGHT_SHIFT + FINE)
        self.top_bits = sum(1 << _LANE * unit + _LANE - 1 for unit in range(shape.units))
        # Each of these has the first mover's view, then the second's.
        width = INDEX_BITS * len(shape.tables)
        self.index_shifts = start, start + width
        self.layer_shifts = start + 2 * width, start + 2 * width + _LANE * shape.units
        self._views = [
            (self.patterns.total, width // 8, (1 << low + width) - 1, low, high)
            for low, high in zip(self.index_shifts, self.layer_shifts, strict=True)
        ]

    def evaluate(self, acc: int, own: int, enemy: int, kings: int, side: int, pieces: int) -> int:
        add_up, size, mask, index_shift, layer_shift = self._views[side]
        total = floor(add_up(((acc & mask) >> index_shift).to_bytes(size, "little")))  # quicker than `int`

        units = acc >> layer_shift
        active = units & self.top_bits
        # With the negative units masked off, the remainder by 2**15 + 1 is the even lanes less the odd ones.
        layer = (units & active - (active >> 14)) % 32769
        if layer > 16384:
            layer -= 32769
        tapered = (total >> CHANGE_SHIFT) * (pieces - self._taper_from)
        return total + (tapered + layer + _ROUNDING >> FINE << WEIGHT_SHIFT)


def load(variant: Variant, archive: Archive) -> Task[Learned]:
    stored = yield from weights.read(variant.geometry, (yield from archive.whole()))
    shape, learned, rows = stored.shape, Learned(variant, stored), []
    for links in stored.links:
        rows.append(sum(link << _LANE * unit for unit, link in enumerate(links)))
        yield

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
    learned.values = values
    learned.empty_board = sum(rows[-1] + learned.top_bits << shift for shift in learned.layer_shifts)
    return learned
