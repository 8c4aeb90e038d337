"""Move generation. A move is a row of start, end, taken, the change in kings, and its worth under the priorities."""

from typing import Annotated, Any, TypeAlias

import numba
import numpy as np

from game.rules import Variant
from game.rules.laws import Priority
from tools.engine.native.jit import IntRows, bit_count, bit_reverse, compiled, highest_bit

MAX_MOVES = 256
START, END, TAKEN, KINGS, WORTH = range(5)
COLUMNS = 5

_PRIORITIES = [priority.name.lower() for priority in Priority]  # each field is what a unit of it adds to a worth
_PRIORITY_BITS = 14
_FIELDS = "short", "squares", "flying", "backward", "kings_immune", "in_passing", *_PRIORITIES
RULES = np.dtype([*((name, "i8") for name in _FIELDS), ("crownhead", "i8", (2,)), ("home", "i8", (2,))], align=True)

Rules: TypeAlias = Annotated[Any, numba.from_dtype(RULES)]


def rules_of(variant: Variant) -> Rules:
    geometry, laws = variant.geometry, variant.captures
    weights = {priority: 1 << _PRIORITY_BITS * place for place, priority in enumerate(reversed(laws.priorities))}
    flags = laws.flying_kings, laws.men_capture_backward, not laws.men_capture_kings, laws.crowned_in_passing
    numbers = geometry.forward[0][0], geometry.squares, *flags, *(weights.get(each, 0) for each in Priority)
    return np.array([(*numbers, geometry.crownhead, geometry.home)], RULES)[0]


@compiled
def _step(rules: Rules, squares: int, direction: int) -> int:
    return int((squares << direction if direction > 0 else squares >> -direction) & rules.squares)


@compiled
def _direction(rules: Rules, number: int) -> int:
    """Up and then down the short diagonal, then the long."""
    return int((rules.short + (number >> 1)) * (1 - 2 * (number & 1)))


@compiled
def number_of(rules: Rules, bit: int) -> int:
    """A square's place among the squares, from the place of its bit."""
    return bit_count(rules.squares & (1 << bit) - 1)


@compiled
def turned(rules: Rules, squares: int) -> int:
    """The board seen from the other side."""
    return int(bit_reverse(squares) >> 63 - highest_bit(rules.squares) & rules.squares)


@compiled
def _leapers(rules: Rules, prey: int, empty: int, side: int) -> int:
    """The squares from which one of the prey can be jumped in a side's forward directions."""
    short, long = rules.short, rules.short + 1
    if side:
        return int((empty << short & prey) << short | (empty << long & prey) << long)
    return int((empty >> short & prey) >> short | (empty >> long & prey) >> long)


@compiled
def jumpers(rules: Rules, own: int, enemy: int, kings: int, side: int) -> int:
    empty, prey = rules.squares ^ own ^ enemy, enemy & ~kings if rules.kings_immune else enemy
    found = own & _leapers(rules, prey, empty, side)
    if rules.backward:
        found |= own & _leapers(rules, prey, empty, 1 - side)
    if own & kings:
        for number in range(4):
            direction = _direction(rules, number)
            front = _step(rules, _step(rules, empty, direction) & enemy, direction)
            while front:
                found |= front & own & kings
                front = _step(rules, front & empty, direction) if rules.flying else 0
    return found


@compiled
def _add(rules: Rules, moves: IntRows, count: int, start: int, end: int, taken: int, kings: int, king: int) -> int:
    """`king` is not zero if one arrives."""
    moves[count, START], moves[count, END], moves[count, TAKEN] = start, end, taken
    moves[count, KINGS] = (start | taken) & kings ^ (end if king else 0)
    return min(count + 1, MAX_MOVES - 1)


@compiled
def steps(rules: Rules, moves: IntRows, own: int, enemy: int, kings: int, side: int) -> int:
    empty, count = rules.squares ^ own ^ enemy, 0
    for slope in range(rules.short, rules.short + 2):
        men = (empty << slope if side else empty >> slope) & own & ~kings
        while men:
            man = men & -men
            men ^= man
            end = man >> slope if side else man << slope
            count = _add(rules, moves, count, man, end, 0, kings, end & rules.crownhead[side])
    own &= kings
    while own:
        king = own & -own
        own ^= king
        for number in range(4):
            direction = _direction(rules, number)
            end = _step(rules, king, direction) & empty
            while end:
                count = _add(rules, moves, count, king, end, 0, kings, 1)
                end = _step(rules, end, direction) & empty if rules.flying else 0
    return count


@compiled
def _victim(rules: Rules, square: int, direction: int, prey: int, empty: int, king: int, side: int) -> int:
    """The piece that can be jumped in a direction, or zero."""
    if not (king or rules.backward or (direction < 0) == side):
        return 0
    victim = _step(rules, square, direction)
    while king and rules.flying and victim & empty:
        victim = _step(rules, victim, direction)
    return victim if _step(rules, victim & prey, direction) & empty else 0


@compiled
def _can_jump(rules: Rules, square: int, prey: int, empty: int, king: int, side: int) -> bool:
    found = 0
    for number in range(4):
        found |= _victim(rules, square, _direction(rules, number), prey, empty, king, side)
    return found != 0


@compiled
def _chains(
    rules: Rules, moves: IntRows, count: int, start: int, square: int, prey: int, empty: int, taken: int, trail: int,
    kings: int, king: int, side: int, done: int,
) -> int:  # fmt: skip
    """`trail` has a bit for each victim, the first highest, which is set for a king."""
    for number in range(4):
        direction = _direction(rules, number)
        victim = _victim(rules, square, direction, prey, empty, king, side)
        if not victim or direction == done:
            continue
        first, victims, order = _step(rules, victim, direction), taken | victim, 2 * trail + (victim & kings != 0)
        crowned = king | (first & rules.crownhead[side] if rules.in_passing else 0)
        landing, went_on = first, False
        while landing:
            if _can_jump(rules, landing, prey ^ victim, empty, crowned, side):
                went_on = True
                count = _chains(
                    rules, moves, count, start, landing, prey ^ victim, empty, victims, order, kings, crowned, side,
                    0 if landing == first else direction,
                )  # fmt: skip
            landing = _step(rules, landing, direction) & empty if king and rules.flying else 0
        landing = 0 if went_on else first
        while landing:
            worth = rules.most_pieces * bit_count(victims) + rules.with_a_king * (start & kings != 0)
            moves[count, WORTH] = worth + rules.most_kings * bit_count(order) + rules.kings_first * order
            count = _add(rules, moves, count, start, landing, victims, kings, crowned | landing & rules.crownhead[side])
            landing = _step(rules, landing, direction) & empty if king and rules.flying else 0
    return count


@compiled
def captures(rules: Rules, moves: IntRows, own: int, enemy: int, kings: int, side: int) -> int:
    pieces, count = jumpers(rules, own, enemy, kings, side), 0
    while pieces:
        start = pieces & -pieces
        pieces ^= start
        empty, king = rules.squares ^ own ^ enemy | start, start & kings
        prey = enemy & ~kings if rules.kings_immune and not king else enemy
        count = _chains(rules, moves, count, start, start, prey, empty, 0, 0, kings, king, side, 0)
    if count < 2:
        return count
    kept = most = 0
    for index in range(count):
        if moves[index, WORTH] > most:
            kept, most = 0, moves[index, WORTH]
        if moves[index, WORTH] == most:
            for column in range(COLUMNS):
                moves[kept, column] = moves[index, column]
            kept += 1
    return kept


@compiled
def legal_moves(rules: Rules, moves: IntRows, own: int, enemy: int, kings: int, side: int) -> int:
    return captures(rules, moves, own, enemy, kings, side) or steps(rules, moves, own, enemy, kings, side)
