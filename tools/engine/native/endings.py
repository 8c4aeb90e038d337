"""Retrograde analysis, in the layout and the code of `game.engine.data.tablebase`."""

from math import comb
from typing import Annotated, Any, TypeAlias

import numba
import numpy as np

from game.engine.data.tablebase import DRAW, LOSS, WIN, layout_of
from game.rules import Variant
from tools.engine.native.board import END, KINGS, RULES, START, TAKEN, legal_moves, number_of, rules_of, turned
from tools.engine.native.jit import Bytes, IntRows, Ints, bit_count, compiled, lowest_bit

UNMEASURED = 252  # added to a loss or a win until its distance is known
# What a move does to the draw counts: nothing, or it restarts only the no-progress count, or all of them.
COUNTS_ON, STEPS_A_MAN, RESTARTS, CAPTURES = range(4)

_MOST_ALIKE = 4
_COMBINATIONS = np.array([[comb(number, count) for count in range(_MOST_ALIKE)] for number in range(64)])

INDEX = np.dtype(
    [("rules", RULES), ("max_pieces", "i8"), ("placings", "i8", (_MOST_ALIKE,)), ("starts", "i8", (_MOST_ALIKE,) * 4)],
    align=True,
)
Index: TypeAlias = Annotated[Any, numba.from_dtype(INDEX)]


def index_for(variant: Variant) -> Index:
    layout, index = layout_of(variant.geometry), np.zeros(1, INDEX)[0]
    index["rules"], index["max_pieces"] = rules_of(variant), layout.max_pieces
    index["placings"][: len(layout.placings)] = layout.placings
    for material, start in layout.starts.items():
        index["starts"][material] = start
    return index


@compiled
def index_of(index: Index, own: int, enemy: int, kings: int, side: int) -> int:
    if side:
        own, enemy, kings = turned(index.rules, own), turned(index.rules, enemy), turned(index.rules, kings)
    groups = own & ~kings, enemy & ~kings, own & kings, enemy & kings
    place = 0
    for group in groups:
        place *= index.placings[bit_count(group)]
        pieces, count = group, 0
        while pieces:
            count += 1
            place += _COMBINATIONS[number_of(index.rules, lowest_bit(pieces)), count]
            pieces &= pieces - 1
    men, enemy_men, own_kings, enemy_kings = groups
    return int(index.starts[bit_count(men), bit_count(enemy_men), bit_count(own_kings), bit_count(enemy_kings)] + place)


@compiled
def find_all(index: Index, positions: IntRows, places: Ints) -> None:
    for row in range(len(positions)):
        places[row] = index_of(index, positions[row, 0], positions[row, 1], positions[row, 2], 0)


@compiled
def link(
    index: Index, table: Bytes, running: Bytes, by_crowning: int, positions: IntRows, moves: IntRows, links: IntRows
) -> int:
    """List every move as its position's place, its result's place or -1, and what it does to the counts.

    `running` has a bit for each ending limit that covers a position, and `by_crowning` those that a crowning restarts.
    """
    total = 0
    for row in range(len(positions)):
        own, enemy, kings = positions[row, 0], positions[row, 1], positions[row, 2]
        here, count = index_of(index, own, enemy, kings, 0), legal_moves(index.rules, moves, own, enemy, kings, 0)
        table[here] = DRAW if count else LOSS
        for move in range(count):
            left, moved = enemy ^ moves[move, TAKEN], own ^ moves[move, START] ^ moves[move, END]
            there = index_of(index, left, moved, kings ^ moves[move, KINGS], 1) if left else -1
            carried = running[here] & running[there] & ~(by_crowning if moves[move, KINGS] else 0)
            links[total, 0], links[total, 1] = here, there
            stepped = COUNTS_ON if moves[move, START] & kings else STEPS_A_MAN if carried else RESTARTS
            links[total, 2] = CAPTURES if left != enemy else stepped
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
                reply, effect = table[links[row, 1]] if links[row, 1] >= 0 else LOSS, links[row, 2]
                if not code & 1:
                    farthest = max(farthest, 1 if effect == RESTARTS else reply >> 1)
                elif reply != DRAW and not reply & 1:
                    nearest = min(nearest, 1 if effect >= RESTARTS else reply >> 1)
            row += 1
        if code > UNMEASURED:
            if (nearest if code & 1 else farthest) == distance:
                table[index] = code - UNMEASURED + 2 * distance
            else:
                left += 1
    return left


@compiled
def measure_waits(table: Bytes, waits: Bytes, links: IntRows, distance: int) -> None:
    """For the positions at this distance: the most plies before a man steps, if the winner takes any nearest way."""
    for row in range(len(links)):
        here, there, effect = links[row, 0], links[row, 1], links[row, 2]
        if table[here] >> 1 == distance + 1:
            reply = table[there] if there >= 0 else LOSS
            if not table[here] & 1 or (reply != DRAW and not reply & 1 and reply >> 1 == distance):
                waits[here] = max(waits[here], 1 + waits[there] if effect == COUNTS_ON else 1)
