"""The shape of the learned evaluation, shared by the game and by the tools that fit it.

Everything is seen by the side to move, as if it moved up the board, so one set of weights serves both colours.
A feature is a piece on a square, numbered `32 * kind + square`: own men, own kings, enemy men, then enemy kings.
"""

from itertools import accumulate

from game.rules.geometry import BITS

FEATURES = 128
FULL_BOARD = 24  # pieces, at which a table's opening weight counts in full

UNITS = 128  # of the hidden layer: the even ones add to the score and the odd ones subtract
UNIT_SCALE = 8  # their weights are in eighths of a point

# Column and row of each square, with the long diagonal from (0, 0) to (7, 7).
CELLS = [(6 - 2 * (square % 4) + square // 4 % 2, square // 4) for square in range(32)]


def _region(left: int, bottom: int) -> list[int]:
    """Ten squares, four columns by five rows, as the digits of a number: empty, own or enemy."""
    squares = [square for square, (x, y) in enumerate(CELLS) if 0 <= x - left < 4 and 0 <= y - bottom < 5]
    places = {square: 3**place for place, square in enumerate(squares)}
    return [digit * places.get(square, 0) for digit in (1, 1, 2, 2) for square in range(32)]


# What each feature adds to the index into each table: first the table of material, then the regions.
TABLES = [
    [13**kind for kind in range(4) for _ in range(32)],
    *(_region(left, bottom) for bottom in (0, 3) for left in (0, 2, 4)),
]
TABLE_SIZES = [13**4] + [3**10] * 6
*TABLE_STARTS, ENTRIES = accumulate(TABLE_SIZES, initial=0)


def feature(view: int, side: int, king: int, bit: int) -> int:
    """The feature of one side's piece when `view` is to move."""
    square = BITS.index(bit)
    return 64 * (side != view) + 32 * king + (31 - square if view else square)
