"""Move generation, in the order of `game.rules.fast`. A move is a row of start, end, taken and the change in kings."""

from game.rules.geometry import BOARD, CROWNHEAD, DIAGONALS
from tools.engine.native.jit import IntRows, bit_count, compiled, lowest_bit

MAX_MOVES = 128
START, END, TAKEN, KINGS = range(4)

_KING_DIRECTIONS = (4, -4, 5, -5)


@compiled
def step(squares: int, direction: int) -> int:
    return (squares << direction if direction > 0 else squares >> -direction) & BOARD


@compiled
def turned(squares: int) -> int:
    """The board seen from the other side."""
    squares = (squares >> 1 & 0x555555555) | (squares & 0x555555555) << 1
    squares = (squares >> 2 & 0x333333333) | (squares & 0x333333333) << 2
    result = 0
    for nibble in range(9):
        result |= (squares >> 4 * nibble & 15) << 32 - 4 * nibble
    return result >> 1


@compiled
def jumpers(own: int, enemy: int, kings: int, side: int, flying: bool) -> int:
    empty = BOARD ^ own ^ enemy
    up = (empty >> 4 & enemy) >> 4 | (empty >> 5 & enemy) >> 5
    down = (empty << 4 & enemy) << 4 | (empty << 5 & enemy) << 5
    found = own & ((down if side else up) | kings & (up | down))
    if flying and own & kings:
        for direction in DIAGONALS:
            front = step(step(empty, direction) & enemy, direction)
            while front:
                found |= front & own & kings
                front = step(front & empty, direction)
    return found


@compiled
def _add(moves: IntRows, count: int, start: int, end: int, taken: int, kings: int, side: int) -> int:
    crowned = end if start & kings or end & CROWNHEAD[side] else 0
    moves[count, START], moves[count, END], moves[count, TAKEN] = start, end, taken
    moves[count, KINGS] = (start | taken) & kings ^ crowned
    return min(count + 1, MAX_MOVES - 1)


@compiled
def steps(moves: IntRows, own: int, enemy: int, kings: int, side: int, flying: bool) -> int:
    empty, count = BOARD ^ own ^ enemy, 0
    for slope in range(4, 6):
        men = (empty << slope if side else empty >> slope) & own & ~kings
        while men:
            man = men & -men
            men ^= man
            count = _add(moves, count, man, man >> slope if side else man << slope, 0, kings, side)
    own &= kings
    while own:
        king = own & -own
        own ^= king
        for direction in _KING_DIRECTIONS:
            end = step(king, direction) & empty
            while end:
                count = _add(moves, count, king, end, 0, kings, side)
                end = step(end, direction) & empty if flying else 0
    return count


@compiled
def _landings(men: int, prey: int, empty: int, side: int) -> int:
    if side:
        return ((men >> 4 & prey) >> 4 | (men >> 5 & prey) >> 5) & empty
    return ((men << 4 & prey) << 4 | (men << 5 & prey) << 5) & empty


@compiled
def _man_chains(
    moves: IntRows, count: int, start: int, square: int, prey: int, empty: int, taken: int, kings: int, side: int
) -> int:
    landings = _landings(square, prey, empty, side)
    while landings:
        landing = landings & square >> 8 or landings & -landings  # the jump by 4 before the jump by 5
        landings ^= landing
        victims = taken | 1 << (lowest_bit(square) + lowest_bit(landing) >> 1)
        if _landings(landing, prey, empty, side):
            count = _man_chains(moves, count, start, landing, prey, empty, victims, kings, side)
        else:
            count = _add(moves, count, start, landing, victims, kings, side)
    return count


@compiled
def _king_chains(
    moves: IntRows, count: int, start: int, square: int, prey: int, empty: int, taken: int, kings: int, flying: bool,
    done: int,
) -> int:  # fmt: skip
    finished = True
    for direction in _KING_DIRECTIONS:
        victim = step(square, direction)
        while flying and victim & empty:
            victim = step(victim, direction)
        landing, followed = step(victim & prey, direction) & empty, 0
        finished &= not landing
        while landing and direction != done:
            count = _king_chains(
                moves, count, start, landing, prey ^ victim, empty, taken | victim, kings, flying, followed
            )
            landing, followed = step(landing, direction) & empty if flying else 0, direction
    return _add(moves, count, start, square, taken, kings, 0) if finished else count


@compiled
def captures(moves: IntRows, own: int, enemy: int, kings: int, side: int, flying: bool) -> int:
    """The variant with flying kings is also the one with the capture laws."""
    pieces, count = jumpers(own, enemy, kings, side, flying), 0
    while pieces:
        start = pieces & -pieces
        pieces ^= start
        empty = BOARD ^ own ^ enemy | start
        if start & kings:
            count = _king_chains(moves, count, start, start, enemy, empty, 0, kings, flying, 0)
        else:
            count = _man_chains(moves, count, start, start, enemy, empty, 0, kings, side)
    if not flying or count < 2:
        return count
    kept = most = 0
    for index in range(count):
        worth = 32 * bit_count(moves[index, TAKEN]) + bit_count(moves[index, TAKEN] & kings)
        if worth > most:
            kept, most = 0, worth
        if worth == most:
            for column in range(4):
                moves[kept, column] = moves[index, column]
            kept += 1
    return kept


@compiled
def legal_moves(moves: IntRows, own: int, enemy: int, kings: int, side: int, flying: bool) -> int:
    return captures(moves, own, enemy, kings, side, flying) or steps(moves, own, enemy, kings, side, flying)
