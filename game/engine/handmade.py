"""An evaluation from a player's rules of thumb: material, advancement, back row, centre and active kings."""

from game.rules import Variant
from game.rules.fast import PieceValues
from game.rules.geometry import BITS, BOARD, each_bit

_MAN = 100
_ADVANCE = (0, 0, 1, 3, 6, 10, 16, 0)  # by row
_BACK_ROW = (6, 12, 10, 2)  # from the double corner to the single corner
_OFFSET = 512  # keeps every piece's share of the tally positive
_KEY_BITS = 64

# Column and row of each square, with the long diagonal from (0, 0) to (7, 7).
_CELL = {bit: (6 - 2 * (index % 4) + index // 4 % 2, index // 4) for index, bit in enumerate(BITS)}


class Handmade:
    def __init__(self, variant: Variant) -> None:
        self._flying = variant.flying_kings
        self.values: PieceValues = [
            [{bit: _OFFSET + sign * self._worth(king, bit, side) for bit in BITS} for king in (False, True)]
            for side, sign in enumerate((1, -1))
        ]

    def _worth(self, king: bool, bit: int, side: int) -> int:
        column, row = (7 - place if side else place for place in _CELL[bit])
        centre = min(column, 7 - column, row, 7 - row)
        if king:
            return 280 + 15 * (column == row) if self._flying else 135 + 4 * centre
        return _MAN + _ADVANCE[row] + 2 * centre + (0 if row else _BACK_ROW[3 - column // 2])

    def evaluate(self, tally: int, own: int, enemy: int, kings: int, side: int) -> int:
        pieces = (own | enemy).bit_count()
        score = (tally >> _KEY_BITS) - _OFFSET * pieces
        if side:
            score = -score
        if kings:
            empty = BOARD ^ own ^ enemy
            score += 2 * (_mobility(own & kings, empty) - _mobility(enemy & kings, empty))
            if pieces <= 10 and not self._flying:
                if score > _MAN // 2:
                    score -= _distance(own & kings, enemy)
                elif score < -_MAN // 2:
                    score += _distance(enemy & kings, own)
        return score * 40 // (16 + pieces)  # a lead grows as pieces are exchanged


def _mobility(kings: int, empty: int) -> int:
    return ((kings << 4 | kings >> 4) & empty).bit_count() + ((kings << 5 | kings >> 5) & empty).bit_count()


def _distance(hunters: int, prey: int) -> int:
    """How far the kings of the side that leads are from the fight."""
    total = 0
    for hunter in each_bit(hunters):
        column, row = _CELL[hunter]
        total += min((max(abs(column - _CELL[bit][0]), abs(row - _CELL[bit][1])) for bit in each_bit(prey)), default=0)
    return 3 * total
