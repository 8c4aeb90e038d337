"""Exact results for up to four pieces.

The table has one byte a position, seen by the side to move as if it moved up the board. Zero is a draw. Otherwise
the byte is `2 * distance + 2` for a loss and one more for a win, where the distance counts the plies until the winner
captures, a man steps, or the loser has no move. The no-progress count restarts by then, so a win is certain if the
distance fits in what is left of it. A sacrifice restarts the count too, but does not end the distance: following the
table never gives a piece away just to be done sooner.

Positions with a capture to make are left out, which packs far better. The search plays the capture and asks again.
"""

from itertools import accumulate, product
from math import comb, prod

from game.engine.archive import BLOCK_SIZE, Archive, DamagedError
from game.rules.geometry import BITS, each_bit

MAX_PIECES = 4

# Own men, enemy men, own kings, enemy kings. Every capture and every crowning leads to an earlier material.
MATERIALS = sorted(
    (
        (men, enemy_men, kings, enemy_kings)
        for men, enemy_men, kings, enemy_kings in product(range(MAX_PIECES), repeat=4)
        if men + kings and enemy_men + enemy_kings and men + kings + enemy_men + enemy_kings <= MAX_PIECES
    ),
    key=lambda material: (sum(material), material[0] + material[1]),
)
PLACINGS = [comb(32, count) for count in range(MAX_PIECES)]  # of so many like pieces
*_STARTS, SIZE = accumulate((prod(PLACINGS[count] for count in material) for material in MATERIALS), initial=0)
STARTS = dict(zip(MATERIALS, _STARTS, strict=True))


class _Ranks(dict[int, int]):
    """A set of squares to its number among the sets of that size, in the combinatorial number system."""

    def __init__(self, squares: tuple[int, ...]) -> None:
        self._places = {bit: place for place, bit in enumerate(squares)}

    def __missing__(self, pieces: int) -> int:
        places = sorted(self._places[bit] for bit in each_bit(pieces))
        rank = self[pieces] = sum(comb(place, count) for count, place in enumerate(places, 1))
        return rank


class Endings:
    def __init__(self, archive: Archive) -> None:
        if len(archive) != -(-SIZE // BLOCK_SIZE):
            raise DamagedError("endings")
        self._archive = archive
        self._blocks = [b""] * len(archive)
        self._ranks = _Ranks(BITS), _Ranks(BITS[::-1])

    def probe(self, own: int, enemy: int, kings: int, side: int) -> int:
        """The byte of a position where both sides have pieces, no man is on its far row, and no capture is due."""
        own_kings, enemy_kings = own & kings, enemy & kings
        own ^= own_kings
        enemy ^= enemy_kings
        material = own.bit_count(), enemy.bit_count(), own_kings.bit_count(), enemy_kings.bit_count()
        ranks = self._ranks[side]
        index = (ranks[own] * PLACINGS[material[1]] + ranks[enemy]) * PLACINGS[material[2]] + ranks[own_kings]
        number, place = divmod(STARTS[material] + index * PLACINGS[material[3]] + ranks[enemy_kings], BLOCK_SIZE)
        block = self._blocks[number]
        if not block:
            block = self._blocks[number] = self._archive.block(number)
        return block[place]
