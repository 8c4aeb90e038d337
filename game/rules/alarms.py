"""Counters that say with one mask whether a side may have a capture, for a search to keep in its tally.

Each of the jumps on the board has a counter of three bits for each side. It starts at 2, gains 1 for a piece that
could jump from the first square and 1 for an enemy on the second, and loses 1 for any piece on the third. Only an
open jump reaches 4. A flying king's jumps are too many to count, so having one keeps the alarm on.
"""

from typing import NamedTuple

from game.rules.fast import PieceValues
from game.rules.geometry import BITS, DIAGONALS, FORWARD, RAYS
from game.rules.variant import Variant

ALARM_BITS = 2 * 72 * 3


class Alarms(NamedTuple):
    values: PieceValues
    empty_board: int
    masks: tuple[int, int]  # by side; if the sum over a position has none of these bits, the side has no capture


def alarms(variant: Variant) -> Alarms:
    values = [[dict.fromkeys(BITS, 0) for _king in (0, 1)] for _side in (0, 1)]
    empty_board, masks, counter = 0, [0, 0], 1
    for side in (0, 1):
        (men, kings), (enemy_men, enemy_kings) = values[side], values[1 - side]
        for direction in FORWARD[side] if variant.flying_kings else DIAGONALS:
            for start in BITS:
                if len(ray := RAYS[start][direction]) < 2:
                    continue
                kings[start] += counter
                men[start] += counter * (direction in FORWARD[side])
                enemy_men[ray[0]] += counter
                enemy_kings[ray[0]] += counter
                for pieces in men, kings, enemy_men, enemy_kings:
                    pieces[ray[1]] -= counter
                empty_board += 2 * counter
                masks[side] += 4 * counter
                counter <<= 3
        if variant.flying_kings:
            for bit in BITS:
                kings[bit] += counter
            masks[side] += 63 * counter
            counter <<= 6
    return Alarms(values, empty_board, (masks[0], masks[1]))
