"""The tally: one long integer, a sum over the pieces, that a single addition updates for each move.

From its low end it holds the position's hash key, the indices into the learned tables, the capture alarms, and the
evaluation's running sums.
"""

import random
from typing import NamedTuple, Protocol

from game.rules import Position, Variant
from game.rules.alarms import ALARM_BITS, Alarms, KnownCaptures
from game.rules.fast import FastRules, PieceValues, total
from game.rules.geometry import BITS
from game.tasks import Task

KEY_MASK = (1 << 60) - 1  # wide enough for the sum of 32 pieces' keys
INDEX_SHIFT = 64
ALARM_SHIFT = INDEX_SHIFT + 2 * 7 * 16
SUM_SHIFT = ALARM_SHIFT + ALARM_BITS


class Evaluation(Protocol):
    values: PieceValues  # what each piece adds to the tally, in the evaluation's parts of it
    empty_board: int

    def evaluate(self, tally: int, own: int, enemy: int, kings: int, side: int, pieces: int) -> int:
        """Hundredths of a man for the side to move, which has no capture."""


class Model(NamedTuple):
    """An evaluation, with a move generator whose moves keep its tally."""

    rules: FastRules
    evaluation: Evaluation
    alarms: list[int]
    known: list[KnownCaptures]
    empty_board: int
    keys: PieceValues

    def tally(self, position: Position) -> int:
        return self.empty_board + self.rules.tally(position)

    def key(self, position: Position) -> int:
        """The low end of the tally, for less work."""
        return total(self.keys, position)


def build_model(variant: Variant, evaluation: Evaluation) -> Task[Model]:
    alarm, rng = Alarms(variant, ALARM_SHIFT), random.Random(0)
    yield
    keys = [[{bit: rng.getrandbits(55) for bit in BITS} for _king in (0, 1)] for _side in (0, 1)]
    values = [
        [
            {bit: key[bit] + counters[bit] + worths[bit] for bit in BITS}
            for key, counters, worths in zip(keys[side], alarm.values[side], evaluation.values[side], strict=True)
        ]
        for side in (0, 1)
    ]
    rules = FastRules(variant, values)
    known = [KnownCaptures(rules, alarm, side) for side in (0, 1)]
    return Model(rules, evaluation, alarm.masks, known, alarm.empty_board + evaluation.empty_board, keys)
