"""Counting move paths by the billion, with a table of the counts already made."""

import numpy as np

from game.rules import Position
from tools.engine.native.board import COLUMNS, END, KINGS, MAX_MOVES, START, TAKEN, Rules, legal_moves, rules_of
from tools.engine.native.jit import IntRows, compiled

_TABLE_BITS = 23
_OWN, _ENEMY, _KINGS, _DEPTH, _COUNT = range(5)


def perft(position: Position, depth: int, *, merged: bool = False) -> int:
    """As `game.rules.perft`, for a depth of 1 or more."""
    moves, table = np.zeros((depth * MAX_MOVES, COLUMNS), np.int64), np.zeros((1 << _TABLE_BITS, 5), np.int64)
    board = position.own, position.enemy, position.kings, int(position.turn)
    return _paths(rules_of(position.variant), moves, table, *board, depth, merged)


@compiled
def _once(moves: IntRows, count: int) -> int:
    """Drop the routes that share their ends and their victims with an earlier one."""
    kept = 0
    for index in range(count):
        fresh = True
        for other in range(kept):
            ends = moves[other, START] == moves[index, START] and moves[other, END] == moves[index, END]
            fresh &= not (ends and moves[other, TAKEN] == moves[index, TAKEN])
        for column in range(COLUMNS):
            moves[kept, column] = moves[index, column]
        kept += fresh
    return kept


@compiled
def _paths(
    rules: Rules, moves: IntRows, table: IntRows, own: int, enemy: int, kings: int, side: int, depth: int, merged: bool
) -> int:
    """The table holds whole positions, so it is exact. The depth also tells whose move it is."""
    mixed = ((own * 0x2545F4914F6CDD1D ^ enemy) * 0x369DEA0F31A53F85 ^ kings + depth) * 0x5851F42D4C957F2D
    known = table[mixed >> 64 - _TABLE_BITS & len(table) - 1]
    if depth > 1 and (known[_OWN], known[_ENEMY], known[_KINGS], known[_DEPTH]) == (own, enemy, kings, depth):
        return int(known[_COUNT])
    count = legal_moves(rules, moves, own, enemy, kings, side)
    if merged and count and moves[0, TAKEN]:
        count = _once(moves, count)
    if depth == 1:
        return count
    total = 0
    for move in moves[:count]:
        after = enemy ^ move[TAKEN], own ^ move[START] ^ move[END], kings ^ move[KINGS]
        total += _paths(rules, moves[MAX_MOVES:], table, after[0], after[1], after[2], 1 - side, depth - 1, merged)
    known[_OWN], known[_ENEMY], known[_KINGS], known[_DEPTH], known[_COUNT] = own, enemy, kings, depth, total
    return total
