"""The shape of the learned evaluation, shared by the game and by the tools that fit it.

Everything is seen by the side to move, as if it moved up the board, so one set of weights serves both colours.
A feature is a piece on a square, numbered by kind and then by square: own men, own kings, enemy men, enemy kings.
"""

from functools import cache
from itertools import accumulate
from operator import mul

from game.rules.geometry import Geometry

UNITS = 128  # of the hidden layer: the even ones add to the score and the odd ones subtract
UNIT_SCALE = 8  # their weights are in eighths of a point
INDEX_BITS = 16

_WIDTH, _TALL = 4, 5  # of a region, in columns and rows


class Shape:
    """`tables` has what each feature adds to the index into each table: first that of material, then the regions'."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry, size = geometry, geometry.size
        self._numbers = {bit: number for number, bit in enumerate(geometry.bits)}
        self.features = 4 * len(geometry.bits)
        self.full_board = 2 * geometry.army  # pieces, at which a table's opening weight counts in full
        # How many men and kings the table of material tells apart. With more, the hand-written evaluation stands in.
        self.most_men = geometry.army
        self.most_kings = min(geometry.army, (1 << INDEX_BITS) // (geometry.army + 1) ** 3 - 1)
        self.material_places = list(accumulate([1, self.most_men + 1, self.most_kings + 1, self.most_men + 1], mul))
        # Two tall regions overlap on a small board. A large one gets a grid of square ones, which need fewer games.
        height, bottoms = (_TALL, [0, size - _TALL]) if size < 2 * _TALL else (_WIDTH, [*range(0, size - 2, 2)])
        regions = [self._region(left, bottom, height) for bottom in bottoms for left in range(0, size - 2, 2)]
        self.tables = [[place for place in self.material_places for _ in geometry.bits], *regions]
        self.sizes = [self.material_places[-1] * (geometry.army + 1)] + [3 ** (_WIDTH * height // 2)] * len(regions)
        *self.starts, self.entries = accumulate(self.sizes, initial=0)

    def _region(self, left: int, bottom: int, height: int) -> list[int]:
        """Its squares as the digits of a number: empty, own or enemy."""
        cells = self._geometry.cells
        inside = [bit for bit, (x, y) in cells.items() if 0 <= x - left < _WIDTH and 0 <= y - bottom < height]
        places = {bit: 3**place for place, bit in enumerate(inside)}
        return [digit * places.get(bit, 0) for digit in (1, 1, 2, 2) for bit in cells]

    def feature(self, view: int, side: int, king: int, bit: int) -> int:
        """The feature of one side's piece when `view` is to move."""
        count, number = len(self._numbers), self._numbers[bit]
        return count * (2 * (side != view) + king) + (count - 1 - number if view else number)


@cache
def shape_of(geometry: Geometry) -> Shape:
    return Shape(geometry)
