"""The board as bits, the same for both variants. A variant adds its own numbering and may mirror the picture.

The first mover starts on the low bits and moves up. Bits 8, 17 and 26 are padding, so that every diagonal step is a
shift by 4 or 5 and a step off the side lands on no square. Turning the board round maps bit n to bit 34 - n.

     . 34  . 33  . 32  . 31
    30  . 29  . 28  . 27  .
     . 25  . 24  . 23  . 22
    21  . 20  . 19  . 18  .
     . 16  . 15  . 14  . 13
    12  . 11  . 10  .  9  .
     .  7  .  6  .  5  .  4
     3  .  2  .  1  .  0  .
"""

from collections.abc import Iterator

BITS = tuple(1 << (index + index // 8) for index in range(32))
BOARD = sum(BITS)
ROWS = tuple(sum(BITS[4 * row : 4 * row + 4]) for row in range(8))

# Indexed by side: the first mover, then the second.
HOME = (sum(ROWS[:3]), sum(ROWS[5:]))
CROWNHEAD = (ROWS[7], ROWS[0])
FORWARD = ((4, 5), (-4, -5))
DIAGONALS = (4, 5, -4, -5)


def each_bit(mask: int) -> Iterator[int]:
    """The squares of a mask, one bit each, lowest first."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def _ray(bit: int, direction: int) -> tuple[int, ...]:
    step = (bit << direction if direction > 0 else bit >> -direction) & BOARD
    return (step, *_ray(step, direction)) if step else ()


# RAYS[bit][direction]: the squares from there to the edge, nearest first.
RAYS = {bit: {direction: _ray(bit, direction) for direction in DIAGONALS} for bit in BITS}
