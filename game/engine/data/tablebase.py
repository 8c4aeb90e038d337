"""Exact results for the last few pieces.

The table has one byte a position, seen by the side to move as if it moved up the board. Zero is a draw. A loss is
`2 * distance + 2` and a win one more, where the distance counts the plies until the loser has no move or a move
restarts every draw count. So a win is certain if its distance fits in what is left of the counts, and only wins that
fit in fresh ones are in the table. Where the variant limits no ending, a sacrifice does not end the distance:
following the table then never gives a piece away just to be done sooner.

Positions with a capture to make are left out, which packs far better. The search plays the capture and asks again.
"""

from functools import cache
from itertools import accumulate, product
from math import comb, prod

from game.engine.data.archive import BLOCK_SIZE, Archive, DamagedError
from game.rules.geometry import Geometry, each_bit

DRAW, UNSURE, LOSS, WIN = range(4)  # unsure: the result hangs on two counts at once, and one distance cannot tell

_MOST_PLACINGS = 2_000_000  # of unlike pieces, which keeps a file to a few hundred kilobytes


class Layout:
    """Where each position is in the table."""

    def __init__(self, geometry: Geometry) -> None:
        squares = len(geometry.bits)
        most = self.max_pieces = max(count for count in range(squares) if squares**count <= _MOST_PLACINGS)
        # Own men, enemy men, own kings, enemy kings. Every capture and every crowning leads to an earlier material.
        self.materials = sorted(
            (
                (men, enemy_men, kings, enemy_kings)
                for men, enemy_men, kings, enemy_kings in product(range(most), repeat=4)
                if men + kings and enemy_men + enemy_kings and men + kings + enemy_men + enemy_kings <= most
            ),
            key=lambda material: (sum(material), material[0] + material[1]),
        )
        self.placings = [comb(squares, count) for count in range(most)]  # of so many like pieces
        sizes = (prod(self.placings[count] for count in material) for material in self.materials)
        *starts, self.size = accumulate(sizes, initial=0)
        self.starts = dict(zip(self.materials, starts, strict=True))


@cache
def layout_of(geometry: Geometry) -> Layout:
    return Layout(geometry)


class _Ranks(dict[int, int]):
    """A set of squares to its number among the sets of that size, in the combinatorial number system."""

    def __init__(self, squares: tuple[int, ...]) -> None:
        self._places = {bit: place for place, bit in enumerate(squares)}

    def __missing__(self, pieces: int) -> int:
        places = sorted(self._places[bit] for bit in each_bit(pieces))
        rank = self[pieces] = sum(comb(place, count) for count, place in enumerate(places, 1))
        return rank


class Tablebase:
    def __init__(self, geometry: Geometry, archive: Archive) -> None:
        layout = layout_of(geometry)
        if len(archive) != -(-layout.size // BLOCK_SIZE):
            raise DamagedError("endings")
        self.max_pieces, self._starts, self._placings = layout.max_pieces, layout.starts, layout.placings
        self._archive = archive
        self._blocks = [b""] * len(archive)
        self._ranks = _Ranks(geometry.bits), _Ranks(geometry.bits[::-1])

    def probe(self, own: int, enemy: int, kings: int, side: int) -> int:
        """The byte of a position where both sides have pieces, no man is on its far row, and no capture is due."""
        own_kings, enemy_kings = own & kings, enemy & kings
        own ^= own_kings
        enemy ^= enemy_kings
        material = own.bit_count(), enemy.bit_count(), own_kings.bit_count(), enemy_kings.bit_count()
        ranks, placings = self._ranks[side], self._placings
        index = (ranks[own] * placings[material[1]] + ranks[enemy]) * placings[material[2]] + ranks[own_kings]
        number, place = divmod(self._starts[material] + index * placings[material[3]] + ranks[enemy_kings], BLOCK_SIZE)
        block = self._blocks[number]
        if not block:
            block = self._blocks[number] = self._archive.block(number)
        return block[place]
