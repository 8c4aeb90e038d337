"""The accumulator: one long integer, a sum over the pieces, that a single addition updates for each move.

From its low end it holds the position's hash key, the jump counters, and the evaluation's running sums. Those that
are read most often are lowest, since the cost of a mask grows with its length.
"""

import random
from functools import cache
from typing import NamedTuple, Protocol

from game.engine.evaluation.swings import ALL_PLAIN, SUM_BITS
from game.rules import Position, Variant
from game.rules.fast.generator import FastRules
from game.rules.fast.jump_counters import CaptureCache, JumpCounters
from game.rules.fast.moves import PieceValues, total
from game.tasks import Task

KEY_MASK = (1 << 60) - 1
SCORE_SHIFT = 2 * SUM_BITS  # in an estimate
_COUNTER_SHIFT = 64  # above the sum of any number of pieces' keys


@cache
def _counters(variant: Variant) -> JumpCounters:
    return JumpCounters(variant, _COUNTER_SHIFT)


def sum_shift(variant: Variant) -> int:
    return _counters(variant).end


class Evaluation(Protocol):
    values: PieceValues  # what each piece adds to the accumulator, in the evaluation's parts of it
    empty_board: int

    def evaluate(self, acc: int, own: int, enemy: int, kings: int, side: int, pieces: int) -> int:
        """For the side to move, which has no capture: the sums of its rise and its fall, and above them
        hundredths of a man. A tuple would keep the garbage collector busy.
        """


class Model(NamedTuple):
    """An evaluation, with a move generator whose moves keep its accumulator."""

    rules: FastRules
    evaluation: Evaluation
    capture_masks: list[int]
    capture_caches: list[CaptureCache]
    empty_board: int
    values: PieceValues
    keys: PieceValues
    swing_by_sum: tuple[int, ...] = ALL_PLAIN

    def accumulator(self, position: Position) -> int:
        return self.empty_board + total(self.values, position)

    def key(self, position: Position, salt: int) -> int:
        """The low end of the accumulator, for less work."""
        return total(self.keys, position) + salt & KEY_MASK

    def static(self, position: Position) -> int:
        """The score as the pieces stand, blind to any capture."""
        board = position.own, position.enemy, position.kings
        estimate = self.evaluation.evaluate(self.accumulator(position), *board, position.turn, position.piece_count)
        return estimate >> SCORE_SHIFT


def build_model(variant: Variant, evaluation: Evaluation) -> Task[Model]:
    counters, rng, bits = _counters(variant), random.Random(0), variant.geometry.bits
    yield
    # The low two bits are spare, so that a mask alone turns a key into its slot's first word.
    keys = [[{bit: rng.getrandbits(55) << 2 for bit in bits} for _king in (0, 1)] for _side in (0, 1)]
    values = [
        [
            {bit: key[bit] + counts[bit] + worths[bit] for bit in bits}
            for key, counts, worths in zip(keys[side], counters.values[side], evaluation.values[side], strict=True)
        ]
        for side in (0, 1)
    ]
    rules = FastRules(variant, values)
    caches = [CaptureCache(rules, counters, side) for side in (0, 1)]
    return Model(rules, evaluation, counters.masks, caches, counters.empty_board + evaluation.empty_board, values, keys)
