"""Finding captures without looking for them, by counters that a search keeps in its accumulator.

Each jump on the board has two counters for each side. One reaches its top bit when the way is clear: an enemy is next
to the first square and the square behind it is empty. The other when the jump is ready: a piece that can make it is
there as well. So one mask says whether a side may have a capture, and most often the bits under it name the moves. A
flying king's jumps are too many to count, so having one sets a bit under the mask.
"""

from typing import TypeVar

from game.rules.fast.generator import FastRules
from game.rules.fast.moves import MEMO_LIMIT, Moves, PieceValues
from game.rules.movegen import gait
from game.rules.variant import Variant

V = TypeVar("V")


class JumpCounters:
    def __init__(self, variant: Variant, shift: int) -> None:
        """The counters lie from bit `shift` up to bit `end`."""
        geometry, laws = variant.geometry, variant.captures
        values = self._values = [[dict.fromkeys(geometry.bits, 0) for _king in (0, 1)] for _side in (0, 1)]
        self.values: PieceValues = values
        self.flying = laws.flying_kings
        self.empty_board = 0
        self.masks = [0, 0]  # by side; with none of these bits in the accumulator, the side has no capture
        self.end = shift
        self._complications: dict[int, int] = {}  # by the bit that says a jump is ready, or its way is clear

        jumps = [
            (side, direction in gait(variant, side, False).jumps, start, *ray[:2])
            for side in (0, 1)
            for direction in gait(variant, side, not self.flying).jumps
            for start in geometry.bits
            if len(ray := geometry.rays[start][direction]) > 1
        ]
        ready = []
        for side, by_man, start, victim, landing in jumps:
            unit = self._way(side, victim, landing, 3)
            values[side][False][start] += unit * by_man
            values[side][True][start] += unit
            self.masks[side] |= 4 * unit
            ready.append(4 * unit)
        self.jump_masks = [*self.masks]  # less the count of flying kings
        for side in (0, 1) if self.flying else ():
            unit = self._counter(6)
            self.masks[side] |= 63 * unit
            for bit in geometry.bits:
                values[side][True][bit] += unit
        crowns = {bit: self._counter(1) for bit in geometry.bits}
        for bit, unit in crowns.items():
            values[0][True][bit] += unit
            values[1][True][bit] += unit
        onward = [dict.fromkeys(geometry.bits, 0) for _side in (0, 1)]  # by side and square: what shows a jump from it
        clear = [2 * self._way(side, victim, landing, 2) for side, _by_man, _start, victim, landing in jumps]
        for bit, (side, _by_man, start, victim, _landing) in zip(clear, jumps, strict=True):
            onward[side][start] |= bit
            if not laws.men_capture_kings:
                onward[side][start] |= crowns[victim]
        for bit, (side, _by_man, start, victim, landing) in zip(ready + clear, 2 * jumps, strict=True):
            crowned = laws.crowned_in_passing and landing & geometry.crownhead[side]
            self._complications[bit] = -1 if crowned else crowns[start] | crowns[victim] | onward[side][landing]

    def _counter(self, width: int) -> int:
        self.end += width
        return 1 << self.end - width

    def _way(self, side: int, victim: int, landing: int, width: int) -> int:
        """A counter that starts at one less than its width, gains 1 for the victim and loses 1 for a blocker."""
        unit = self._counter(width)
        self.empty_board += (width - 1) * unit
        for king in (False, True):
            self._values[1 - side][king][victim] += unit
            self._values[0][king][landing] -= unit
            self._values[1][king][landing] -= unit
        return unit

    def complications(self, ready: int) -> int:
        """The bits that would show a king in these jumps, or one going on. All of them if no counter can tell."""
        mask = 0
        while ready:
            bit = ready & -ready
            ready ^= bit
            mask |= self._complications.get(bit, 0)
        return mask


class CaptureCache:
    """One side's captures, remembered by the counters that they follow from.

    `ready` is the accumulator under the side's mask. With `complications, moves = plain[ready]`, the captures are
    `moves` if there are any and the accumulator has none of the complications. In every other case, ask `find`.
    """

    def __init__(self, rules: FastRules, counters: JumpCounters, side: int) -> None:
        self._captures, self._counters = rules.captures[side], counters
        self._outlooks, self._jump_mask = rules.outlooks[side], counters.jump_masks[side]
        self.plain: dict[int, tuple[int, Moves]] = {}
        # By the complications present: single jumps, or else the mask under which the counters name double ones.
        self._complicated: dict[int, tuple[int, Moves]] = {}
        self._doubles: dict[int, Moves] = {}

    def find(self, ready: int, accumulator: int, own: int, enemy: int, kings: int) -> Moves:
        if self._counters.flying and own & kings:
            empty = ~(own | enemy)
            for line, sights in self._outlooks[own & kings]:
                if sights[empty & line][1] & enemy:
                    return self._captures(own, enemy, kings)
            if not (ready := ready & self._jump_mask):
                return ()
        entry = self.plain.get(ready)
        mask = entry[0] if entry else self._counters.complications(ready)
        if mask < 0:
            return self._captures(own, enemy, kings)
        present = accumulator & mask
        if known := present and self._complicated.get(key := present | ready):
            further, moves = known
            if moves or (further > 0 and (moves := self._doubles.get(accumulator & further | key, ()))):
                return moves
        moves = self._captures(own, enemy, kings)
        if not present:
            _keep(self.plain, ready, (mask, tuple(moves)))
            return moves
        if not entry:
            _keep(self.plain, ready, (mask, ()))
        longest = max((move.taken.bit_count() for move in moves), default=0)
        if longest < 2:
            _keep(self._complicated, key, (0, tuple(moves)))
        elif not known:
            _keep(self._complicated, key, (self._counters.complications(present), ()))
        elif longest == 2 and further > 0:  # the counters do not say how far a longer chain goes
            _keep(self._doubles, accumulator & further | key, tuple(moves))
        return moves


def _keep(table: dict[int, V], key: int, value: V) -> None:
    if len(table) >= MEMO_LIMIT:
        table.clear()
    table[key] = value
