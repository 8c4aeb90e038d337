"""The evaluation of `game.engine.evaluation.learned`, to the same integer, and keeping its sums up to date."""

import numpy as np

from game.engine.evaluation.features import FINE
from game.engine.evaluation.swings import PLAIN
from tools.engine.native.board import END, KINGS, START, TAKEN
from tools.engine.native.jit import compiled, lowest_bit
from tools.engine.native.state import UNITS, VIEW, State

RISE, FALL = 0, 1

_HALF = UNITS // 2  # the units that add are loaded before those that subtract


@compiled
def evaluate(state: State, ply: int, pieces: int, side: int) -> int:
    total = 32768
    for table in range(state.table_count):
        total += state.entries[np.uint32(state.indices[ply, side * VIEW + table])]
    units, zero = state.units[ply, side * UNITS :], np.int16(0)
    layer = zero
    for unit in range(_HALF):
        layer = np.int16(layer + max(units[unit], zero) - max(units[unit + _HALF], zero))
    return int((total & 65535) - 32768 + ((total >> 16) * (pieces - state.half_board) + int(layer) + 4 >> FINE))


@compiled
def swing(state: State, ply: int, side: int, direction: int) -> int:
    if not state.has_swings:
        return PLAIN
    total = 0
    for table in range(state.table_count):
        total += state.swings[direction, np.uint32(state.indices[ply, side * VIEW + table])]
    return int(state.swing_by_sum[total])


@compiled
def _place(state: State, ply: int, side: int, king: int, bit: int, sign: int) -> int:
    units, links = state.units[ply], state.links[side, king, bit]
    for unit in range(2 * UNITS):
        units[unit] += sign * links[unit]
    indices, places = state.indices[ply], state.places[side, king, bit]
    for table in range(2 * VIEW):
        indices[table] += sign * places[table]
    return int(sign * state.piece_keys[side, king, bit])


@compiled
def set_root(state: State) -> int:
    """Make the sums of ply 0 from the game's position. Return its key."""
    for unit in range(2 * UNITS):
        state.units[0, unit] = state.bias[unit]
    for table in range(2 * VIEW):
        state.indices[0, table] = state.starts[table]
    key, pieces = 0, state.own | state.enemy
    while pieces:
        bit = lowest_bit(pieces)
        pieces &= pieces - 1
        key += _place(state, 0, state.side ^ state.enemy >> bit & 1, state.kings >> bit & 1, bit, 1)
    return key


@compiled
def advance(state: State, ply: int, number: int, kings: int, side: int) -> int:
    """Make the sums of the next ply, after one of this ply's moves. Return the change in the key."""
    move = state.moves[ply, number]
    start, end, taken = lowest_bit(move[START]), lowest_bit(move[END]), move[TAKEN]
    old, new = (side, kings >> start & 1, start), (side, (kings ^ move[KINGS]) >> end & 1, end)
    after, before, plus, minus = state.units[ply + 1], state.units[ply], state.links[new], state.links[old]
    for unit in range(2 * UNITS):
        after[unit] = before[unit] + plus[unit] - minus[unit]
    indices, earlier, more, less = state.indices[ply + 1], state.indices[ply], state.places[new], state.places[old]
    for table in range(2 * VIEW):
        indices[table] = earlier[table] + more[table] - less[table]
    change = int(state.piece_keys[new] - state.piece_keys[old])
    while taken:
        bit = lowest_bit(taken)
        taken &= taken - 1
        change += _place(state, ply + 1, 1 - side, kings >> bit & 1, bit, -1)
    return change
