"""Finding captures without looking for them, by counters that a search keeps in its tally.

Each jump on the board has two counters for each side. One reaches its top bit when the way is clear: an enemy is next
to the first square and the square behind it is empty. The other, the alarm, when a piece that can make the jump is
there as well. So one mask says whether a side has a capture, and most often the bits under it name the moves. A flying
king's jumps are too many to count, so having one keeps the alarm on.
"""

from typing import TypeVar

from game.rules.fast import MEMO_LIMIT, FastRules, Moves, PieceValues
from game.rules.geometry import BITS, DIAGONALS, FORWARD, RAYS
from game.rules.variant import Variant

V = TypeVar("V")

ALARM_BITS = 2 * 72 * (3 + 2) + 32


class Alarms:
    def __init__(self, variant: Variant, shift: int) -> None:
        """The counters lie from bit `shift` upwards."""
        values = [[dict.fromkeys(BITS, 0) for _king in (0, 1)] for _side in (0, 1)]
        self.values: PieceValues = values
        self.flying = variant.flying_kings
        self.empty_board = 0
        self.masks = [0, 0]  # by side; with none of these bits in the tally, the side has no capture
        self._unit = 1 << shift
        self._jumps: dict[int, tuple[int, int, int]] = {}  # by alarm: start, victim, landing
        self._clear_ways = [dict.fromkeys(BITS, 0) for _side in (0, 1)]  # by side and first square

        jumps = [
            (side, direction in FORWARD[side], start, *ray[:2])
            for side in (0, 1)
            for direction in (FORWARD[side] if variant.flying_kings else DIAGONALS)
            for start in BITS
            if len(ray := RAYS[start][direction]) > 1
        ]
        for side, forward, start, victim, landing in jumps:
            unit = self._way(values, side, victim, landing, 3)
            values[side][False][start] += unit * forward
            values[side][True][start] += unit
            self.masks[side] |= 4 * unit
            self._jumps[4 * unit] = start, victim, landing
        for side in (0, 1) if variant.flying_kings else ():
            unit = self._counter(6)
            self.masks[side] |= 63 * unit
            for bit in BITS:
                values[side][True][bit] += unit
        for side, _forward, start, victim, landing in jumps:
            self._clear_ways[side][start] |= 2 * self._way(values, side, victim, landing, 2)
        self._crowns = {bit: self._counter(1) for bit in BITS}
        for bit, unit in self._crowns.items():
            values[0][True][bit] += unit
            values[1][True][bit] += unit

    def _counter(self, width: int) -> int:
        unit, self._unit = self._unit, self._unit << width
        return unit

    def _way(self, values: list[list[dict[int, int]]], side: int, victim: int, landing: int, width: int) -> int:
        """A counter that starts at one less than its width, gains 1 for the victim and loses 1 for a blocker."""
        unit = self._counter(width)
        self.empty_board += (width - 1) * unit
        for king in (False, True):
            values[1 - side][king][victim] += unit
            values[0][king][landing] -= unit
            values[1][king][landing] -= unit
        return unit

    def complications(self, side: int, ringing: int) -> int:
        """The bits that would show a king in these alarms' jumps, or one going on."""
        mask = 0
        while ringing:
            alarm = ringing & -ringing
            ringing ^= alarm
            start, victim, landing = self._jumps[alarm]
            mask |= self._crowns[start] | self._crowns[victim] | self._clear_ways[side][landing]
        return mask


class KnownCaptures:
    """One side's captures, remembered by the counters that they follow from.

    `ringing` is the tally under the side's mask. With `complications, moves = plain[ringing]`, the captures are
    `moves` if there are any and the tally has none of the complications. In every other case, ask `find`.
    """

    def __init__(self, rules: FastRules, alarms: Alarms, side: int) -> None:
        self._captures, self._alarms, self._side = rules.captures[side], alarms, side
        self.plain: dict[int, tuple[int, Moves]] = {}
        self._complicated: dict[int, Moves] = {}

    def find(self, ringing: int, tally: int, own: int, enemy: int, kings: int) -> Moves:
        if self._alarms.flying and own & kings:
            return self._captures(own, enemy, kings)
        entry = self.plain.get(ringing)
        mask = entry[0] if entry else self._alarms.complications(self._side, ringing)
        present = tally & mask
        if present and (moves := self._complicated.get(present | ringing)):
            return moves
        moves = self._captures(own, enemy, kings)
        if not present:
            _keep(self.plain, ringing, (mask, tuple(moves)))
            return moves
        if not entry:
            _keep(self.plain, ringing, (mask, ()))
        for move in moves:
            if move.taken.bit_count() > 1:
                return moves  # the counters do not say how far a chain goes
        _keep(self._complicated, present | ringing, tuple(moves))
        return moves


def _keep(table: dict[int, V], key: int, value: V) -> None:
    if len(table) >= MEMO_LIMIT:
        table.popitem()
    table[key] = value
