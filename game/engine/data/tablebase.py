"""Exact results for the last few pieces.

The table has one byte a position, seen by the side to move as if it moved up the board. Zero is a draw. A loss is
`2 * distance + 2` and a win one more, where the distance counts the plies until the loser has no move or a move
restarts every draw count. So a win is certain if its distance fits in what is left of the counts, and only wins that
can be had with fresh ones are in the table. Where the variant limits no ending, a lone piece's capture does not end
the distance: following the table then never gives a piece away just to be done sooner.

Positions with a capture to make are left out, which packs far better. The search plays the capture and asks again.

Some variants have a second, *large* table, for one more piece. To stay small it holds only the positions in which the
side with fewer pieces is to move, and rounds each distance up to end with a move of the winner.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, product
from math import comb, prod

from game.engine.data.archive import BLOCK_SIZE, Archive, DamagedError
from game.rules.geometry import Geometry, each_bit

DRAW, LOSS, WIN = 0, 2, 3

Material = tuple[int, int, int, int]  # own men, enemy men, own kings, enemy kings

_MOST_PLACINGS = 2_000_000  # of unlike pieces, which keeps the first table to a few hundred kilobytes
_BLOCKS_KEPT, _PROBES_KEPT = 512, 4096

_block = lru_cache(_BLOCKS_KEPT)(Archive.block)  # for all variants together, since one is played at a time


def materials(most: int) -> list[Material]:
    """Of up to so many pieces. Every capture and every crowning leads to an earlier one."""
    return sorted(
        (
            (men, enemy_men, kings, enemy_kings)
            for men, enemy_men, kings, enemy_kings in product(range(most), repeat=4)
            if men + kings and enemy_men + enemy_kings and men + kings + enemy_men + enemy_kings <= most
        ),
        key=lambda material: (sum(material), material[0] + material[1]),
    )


class Layout:
    """Where the positions of each material start, in a table that itself starts at `first`."""

    def __init__(self, geometry: Geometry, held: list[Material], first: int = 0) -> None:
        self.max_pieces = sum(held[-1])
        self.placings = [comb(len(geometry.bits), count) for count in range(self.max_pieces)]  # of so many like pieces
        self.sizes = {material: prod(self.placings[count] for count in material) for material in held}
        *starts, self.end = accumulate(self.sizes.values(), initial=first)
        self.starts = dict(zip(held, starts, strict=True))
        self.blocks = range(first // BLOCK_SIZE, -(-self.end // BLOCK_SIZE))


@cache
def layouts_of(geometry: Geometry) -> tuple[Layout, Layout]:
    """Of the first table, and of the large one, which goes on from it."""
    squares = len(geometry.bits)
    most = max(count for count in range(squares) if squares**count <= _MOST_PLACINGS)
    small = Layout(geometry, materials(most))
    more = [each for each in materials(most + 1) if sum(each) > most and each[0] + each[2] <= each[1] + each[3]]
    return small, Layout(geometry, more, small.blocks.stop * BLOCK_SIZE)


class _Ranks(dict[int, int]):
    """A set of squares to its number among the sets of that size, in the combinatorial number system."""

    def __init__(self, squares: tuple[int, ...]) -> None:
        self._places = {bit: place for place, bit in enumerate(squares)}

    def __missing__(self, pieces: int) -> int:
        places = sorted(self._places[bit] for bit in each_bit(pieces))
        rank = self[pieces] = sum(comb(place, count) for count, place in enumerate(places, 1))
        return rank


class Tablebase:
    def __init__(self, geometry: Geometry, archives: Sequence[Archive]) -> None:
        """The first table's file, and perhaps the large one's."""
        layouts = layouts_of(geometry)[: len(archives)]
        if [len(layout.blocks) for layout in layouts] != [*map(len, archives)]:
            raise DamagedError("endings")
        self.archives, self.max_pieces, self._placings = archives, layouts[-1].max_pieces, layouts[-1].placings
        self._starts = {material: start for layout in layouts for material, start in layout.starts.items()}
        self._ranks = _Ranks(geometry.bits), _Ranks(geometry.bits[::-1])
        self.probe = lru_cache(_PROBES_KEPT)(self._probe)

    def _probe(self, own: int, enemy: int, kings: int, side: int) -> int | None:
        """The byte of a position, if its material is held. No man may be on its far row, and no capture due."""
        own_kings, enemy_kings = own & kings, enemy & kings
        own ^= own_kings
        enemy ^= enemy_kings
        material = own.bit_count(), enemy.bit_count(), own_kings.bit_count(), enemy_kings.bit_count()
        if (start := self._starts.get(material)) is None:
            return None
        ranks, placings = self._ranks[side], self._placings
        index = (ranks[own] * placings[material[1]] + ranks[enemy]) * placings[material[2]] + ranks[own_kings]
        number, place = divmod(start + index * placings[material[3]] + ranks[enemy_kings], BLOCK_SIZE)
        beyond = number - len(self.archives[0])
        return (_block(self.archives[0], number) if beyond < 0 else _block(self.archives[1], beyond))[place]
