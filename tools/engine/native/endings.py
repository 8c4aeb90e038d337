"""Retrograde analysis, in the layout and the code of `game.engine.endings`."""

from math import comb

import numpy as np

from game.engine.endings import MAX_PIECES, PLACINGS, STARTS
from tools.engine.native.board import END, KINGS, START, TAKEN, legal_moves, turned
from tools.engine.native.jit import Bytes, IntRows, bit_count, compiled, lowest_bit

DRAW, LOSS, WIN = 0, 2, 3  # the last two with a distance of zero
UNMEASURED = 252  # added to a loss or a win until its distance is known

_COMBINATIONS = np.array([[comb(bit - bit // 9, count) for count in range(MAX_PIECES)] for bit in range(35)])
_PLACINGS = np.array(PLACINGS)
_STARTS = np.zeros((MAX_PIECES,) * 4, np.int64)
for _material, _start in STARTS.items():
    _STARTS[_material] = _start


@compiled
def _rank(pieces: int) -> int:
    rank = count = 0
    while pieces:
        count += 1
        rank += _COMBINATIONS[lowest_bit(pieces), count]
        pieces &= pieces - 1
    return rank


@compiled
def index_of(own: int, enemy: int, kings: int, side: int) -> int:
    if side:
        own, enemy, kings = turned(own), turned(enemy), turned(kings)
    groups = own & ~kings, enemy & ~kings, own & kings, enemy & kings
    index = 0
    for group in groups:
        index = index * _PLACINGS[bit_count(group)] + _rank(group)
    return int(_STARTS[bit_count(groups[0]), bit_count(groups[1]), bit_count(groups[2]), bit_count(groups[3])] + index)


@compiled
def link(table: Bytes, positions: IntRows, moves: IntRows, flying: bool, links: IntRows) -> int:
    """List every move as its position's index, its result's index or -1, and whether it captures or steps a man."""
    total = 0
    for row in range(len(positions)):
        own, enemy, kings = positions[row, 0], positions[row, 1], positions[row, 2]
        index, count = index_of(own, enemy, kings, 0), legal_moves(moves, own, enemy, kings, 0, flying)
        table[index] = DRAW if count else LOSS
        for move in range(count):
            left, moved = enemy ^ moves[move, TAKEN], own ^ moves[move, START] ^ moves[move, END]
            links[total, 0] = index
            links[total, 1] = index_of(left, moved, kings ^ moves[move, KINGS], 1) if left else -1
            links[total, 2] = 2 if left != enemy else 0 if moves[move, START] & kings else 1
            total += 1
    return total


@compiled
def decide(table: Bytes, links: IntRows) -> int:
    """One pass that marks the wins and losses which follow from those known. Return how many are new."""
    found = row = 0
    while row < len(links):
        index, wins, loses = links[row, 0], False, True
        while row < len(links) and links[row, 0] == index:
            if table[index] == DRAW:
                reply = table[links[row, 1]] if links[row, 1] >= 0 else LOSS
                wins |= reply != DRAW and not reply & 1
                loses &= reply & 1 == 1
            row += 1
        if table[index] == DRAW and (wins or loses):
            table[index] = UNMEASURED + (WIN if wins else LOSS)
            found += 1
    return found


@compiled
def measure(table: Bytes, links: IntRows, distance: int) -> int:
    """One pass that finds the wins and losses at this distance. Return how many are still unmeasured."""
    left = row = 0
    while row < len(links):
        index = links[row, 0]
        code, nearest, farthest = table[index], UNMEASURED, 0
        while row < len(links) and links[row, 0] == index:
            if code > UNMEASURED:
                reply, progress = table[links[row, 1]] if links[row, 1] >= 0 else LOSS, links[row, 2]
                if not code & 1:
                    farthest = max(farthest, 1 if progress == 1 else reply >> 1)
                elif reply != DRAW and not reply & 1:
                    nearest = min(nearest, 1 if progress else reply >> 1)
            row += 1
        if code > UNMEASURED:
            if (nearest if code & 1 else farthest) == distance:
                table[index] = code - UNMEASURED + 2 * distance
            else:
                left += 1
    return left
