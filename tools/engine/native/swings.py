"""Measuring and fitting swings. A sample is own, enemy, kings, side, and what a search adds to the estimate."""

from math import exp, sqrt

from tools.engine.native.evaluation import evaluate, set_root
from tools.engine.native.games import start
from tools.engine.native.jit import FloatRows, Floats, IntRows, bit_count, compiled
from tools.engine.native.search import think
from tools.engine.native.state import VIEW, State

_SLOPE = 1.1  # logits by which a swing twice as far is less likely
_RATE, _RIDGE = 0.1, 0.02


@compiled
def measure(state: State, samples: IntRows, nodes: int) -> None:
    for sample in samples:
        own, enemy, kings, side = sample[0], sample[1], sample[2], sample[3]
        if start(state, own, enemy, kings, side):
            static = evaluate(state, 0, bit_count(own | enemy), side)
            think(state, nodes, 4 * nodes, 0)
            sample[4] = state.score - static


@compiled
def descend(state: State, samples: IntRows, entries: FloatRows, means: Floats) -> None:
    """Logistic regression by AdaGrad, on whether the score moves by 8, 16, 32 and 64 points.

    An entry has its logits for the rise and the fall, and then their squared errors. `means` gains the mean of each.
    """
    for sample in samples:
        state.own, state.enemy, state.kings, state.side = sample[0], sample[1], sample[2], sample[3]
        set_root(state)
        indices = state.indices[0, state.side * VIEW : state.side * VIEW + state.table_count]
        for direction in range(2):
            logit = error = 0.0
            for index in indices:
                logit += entries[index, direction]
            means[direction] += logit / len(samples)
            for doublings in range(4):
                reached = sample[4] * (1 - 2 * direction) >= 8 << doublings
                error += 1 / (1 + exp(0.7 + _SLOPE * doublings - logit)) - reached
            for index in indices:
                entry = entries[index]
                entry[2 + direction] += error * error
                entry[direction] -= _RATE / sqrt(entry[2 + direction]) * (error + _RIDGE * entry[direction])
