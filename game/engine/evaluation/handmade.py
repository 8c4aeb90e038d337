"""An evaluation from a player's rules of thumb: material, advancement, back row, centre and active kings."""

from functools import cached_property

from game.engine.evaluation.accumulator import SCORE_SHIFT, sum_shift
from game.rules import Variant
from game.rules.fast.moves import PieceValues
from game.rules.geometry import each_bit

_MAN = 100
_MOST = 9000  # short of a proven score, whatever is on the board
_ADVANCE = {1: 16, 2: 10, 3: 6, 4: 3, 5: 1}  # by the rows left to go
_OFFSET = 1 << 14  # keeps the accumulator positive


class Handmade:
    def __init__(self, variant: Variant) -> None:
        geometry = self._geometry = variant.geometry
        self._flying, self._shift = variant.captures.flying_kings, sum_shift(variant)
        self.empty_board = _OFFSET << self._shift
        self.values: PieceValues = [
            [{bit: sign * self._worth(king, bit, side) << self._shift for bit in geometry.bits} for king in (0, 1)]
            for side, sign in enumerate((1, -1))
        ]

    def _worth(self, king: int, bit: int, side: int) -> int:
        last = self._geometry.size - 1
        column, row = (last - place if side else place for place in self._geometry.cells[bit])
        centre = min(column, last - column, row, last - row)
        if king:
            return 280 + 15 * (column == row) if self._flying else 135 + 4 * centre
        guard = {0: 2, 2: 10, last - 1: 6}.get(column, 12)  # from the single corner to the double corner
        return _MAN + _ADVANCE.get(last - row, 0) + 2 * centre + (0 if row else guard)

    def evaluate(self, acc: int, own: int, enemy: int, kings: int, side: int, pieces: int) -> int:
        score = (acc >> self._shift) - _OFFSET
        if side:
            score = -score
        if kings:
            empty = self._geometry.squares ^ own ^ enemy
            score += 2 * (self._mobility(own & kings, empty) - self._mobility(enemy & kings, empty))
            if pieces <= 10 and not self._flying:
                if score > _MAN // 2:
                    score -= self._distance(own & kings, enemy)
                elif score < -_MAN // 2:
                    score += self._distance(enemy & kings, own)
        grown = score * (16 + 2 * self._geometry.army) // (16 + pieces)  # a lead grows as pieces are exchanged
        return max(-_MOST, min(_MOST, grown)) << SCORE_SHIFT

    def _mobility(self, kings: int, empty: int) -> int:
        short, long = self._geometry.forward[0]
        by_short, by_long = (kings << short | kings >> short) & empty, (kings << long | kings >> long) & empty
        return by_short.bit_count() + by_long.bit_count()

    def _distance(self, hunters: int, prey: int) -> int:
        """How far the kings of the side that leads are from the fight."""
        rings, total = self._rings, 0
        for hunter in each_bit(hunters):
            for gap, ring in rings[hunter]:
                if ring & prey:
                    total += gap
                    break
        return 3 * total

    @cached_property
    def _rings(self) -> dict[int, list[tuple[int, int]]]:
        """For each square, each distance from it and the squares that are so far away, nearest first."""
        cells, rings = self._geometry.cells, {}
        for centre, (column, row) in cells.items():
            masks = [0] * self._geometry.size
            for bit, (x, y) in cells.items():
                masks[max(abs(column - x), abs(row - y))] |= bit
            rings[centre] = [*enumerate(masks)][1:]
        return rings
