"""An evaluation from a player's rules of thumb: material, advancement, back row, centre and active kings."""

from game.engine.regions import CELLS
from game.engine.tally import SUM_SHIFT
from game.rules import Variant
from game.rules.fast import PieceValues
from game.rules.geometry import BITS, BOARD, each_bit

_MAN = 100
_MOST = 9000  # short of a proven score, whatever is on the board
_ADVANCE = (0, 0, 1, 3, 6, 10, 16, 0)  # by row
_BACK_ROW = (6, 12, 10, 2)  # from the double corner to the single corner
_OFFSET = 1 << 14  # keeps the tally positive
_CELL = dict(zip(BITS, CELLS, strict=True))


class Handmade:
    def __init__(self, variant: Variant) -> None:
        self._flying = variant.flying_kings
        self.empty_board = _OFFSET << SUM_SHIFT
        self.values: PieceValues = [
            [{bit: sign * self._worth(king, bit, side) << SUM_SHIFT for bit in BITS} for king in (False, True)]
            for side, sign in enumerate((1, -1))
        ]

    def _worth(self, king: bool, bit: int, side: int) -> int:
        column, row = (7 - place if side else place for place in _CELL[bit])
        centre = min(column, 7 - column, row, 7 - row)
        if king:
            return 280 + 15 * (column == row) if self._flying else 135 + 4 * centre
        return _MAN + _ADVANCE[row] + 2 * centre + (0 if row else _BACK_ROW[3 - column // 2])

    def evaluate(self, tally: int, own: int, enemy: int, kings: int, side: int, pieces: int) -> int:
        score = (tally >> SUM_SHIFT) - _OFFSET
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
        return max(-_MOST, min(_MOST, score * 40 // (16 + pieces)))  # a lead grows as pieces are exchanged


def _mobility(kings: int, empty: int) -> int:
    return ((kings << 4 | kings >> 4) & empty).bit_count() + ((kings << 5 | kings >> 5) & empty).bit_count()


def _distance(hunters: int, prey: int) -> int:
    """How far the kings of the side that leads are from the fight."""
    total = 0
    for hunter in each_bit(hunters):
        column, row = _CELL[hunter]
        total += min((max(abs(column - _CELL[bit][0]), abs(row - _CELL[bit][1])) for bit in each_bit(prey)), default=0)
    return 3 * total
