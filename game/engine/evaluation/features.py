"""The shape of a learned evaluation, shared by the game and by the tools that fit it.

Everything is seen by the side to move, as if it moved up the board, so one set of weights serves both colours.
A feature is a piece on a square, numbered by kind and then by square: own men, own kings, enemy men, enemy kings.
"""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul

from game.rules.geometry import Geometry, each_bit

FINE = 3  # bits: the layer's weights, and an entry's change for each piece on the board, are in eighths of a point
INDEX_BITS = 16


def most_kings(geometry: Geometry) -> int:
    """That the table of material tells apart. With more, or more men than at the start, it cannot be used."""
    return min(geometry.army, (1 << INDEX_BITS) // (geometry.army + 1) ** 3 - 1)


class Shape:
    """`tables` has what each feature adds to the index into each table: first that of material, then the regions'."""

    def __init__(self, geometry: Geometry, regions: Sequence[int], units: int) -> None:
        """A region is a set of squares. Of the hidden layer's units, the even ones add and the odd ones subtract."""
        self.geometry, self.regions, self.units = geometry, regions, units
        self._numbers = {bit: number for number, bit in enumerate(geometry.bits)}
        self.features = 4 * len(geometry.bits)
        men, kings = geometry.army + 1, most_kings(geometry) + 1
        self.material_places = list(accumulate([1, men, kings, men], mul))
        self.tables = [[place for place in self.material_places for _ in geometry.bits], *map(self._digits, regions)]
        self.sizes = [self.material_places[-1] * men, *(3 ** region.bit_count() for region in regions)]
        *self.starts, self.entries = accumulate(self.sizes, initial=0)

    def _digits(self, region: int) -> list[int]:
        """Its squares as the digits of a number: empty, own or enemy."""
        places = {bit: 3**place for place, bit in enumerate(each_bit(region))}
        return [digit * places.get(bit, 0) for digit in (1, 1, 2, 2) for bit in self._numbers]

    def feature(self, view: int, side: int, king: int, bit: int) -> int:
        """The feature of one side's piece when `view` is to move."""
        count, number = len(self._numbers), self._numbers[bit]
        return count * (2 * (side != view) + king) + (count - 1 - number if view else number)
