"""Fitting the evaluation to labelled positions."""

import numpy as np

from game.engine.evaluation.features import UNIT_SCALE, UNITS, shape_of
from game.rules import Variant
from tools.engine.native.board import rules_of
from tools.engine.native.fitting import ALWAYS, ENDING, OPENING, SQUARES, adam, descend
from tools.engine.native.games import POINTS_PER_LOGIT
from tools.engine.native.jit import FloatRows, Floats, IntRows
from tools.engine.weights import Weights

_BATCH = 2048
_LINK_RATE, _ENTRY_RATE = 0.002, 0.15


def fit(variant: Variant, samples: IntRows, epochs: int, seed: int) -> tuple[Weights, float]:
    """The weights, and their mean squared error in the last batches. The samples are shuffled in place."""
    rng = np.random.default_rng(seed)
    rng.shuffle(samples.view("V32").ravel())
    worths, shape, rules = _worths(variant), shape_of(variant.geometry), rules_of(variant)
    places = np.array([*zip(*shape.tables, strict=True), shape.starts])
    entries = np.zeros((shape.entries, 4), np.float32)
    entries[:, SQUARES] = 3
    links = rng.normal(0, 0.05, (shape.features + 1, UNITS)).astype(np.float32)
    slopes, means, squares = np.zeros_like(links), np.zeros(links.size, np.float32), np.ones(links.size, np.float32)
    scratch = np.zeros(UNITS, np.float32), np.zeros(64, np.int64)
    starts = np.concatenate([rng.permutation(len(samples) // _BATCH) * _BATCH for _ in range(epochs)])
    errors = []
    for number, start in enumerate(starts):
        left = 1 - number / len(starts)
        batch, rate = samples[start : start + _BATCH], _ENTRY_RATE * min(1, 0.2 + 2 * left)
        errors.append(descend(rules, places, batch, worths, entries, links, slopes, rate, *scratch) / _BATCH)
        adam(links.ravel(), slopes.ravel(), means, squares, _LINK_RATE * left)
    return _rounded(variant, entries, links), float(np.mean(errors[-200:]))


def material_only(variant: Variant) -> Weights:
    """Where learning starts."""
    shape = shape_of(variant.geometry)
    return _rounded(
        variant, np.zeros((shape.entries, 4), np.float32), np.zeros((shape.features + 1, UNITS), np.float32)
    )


def _worths(variant: Variant) -> Floats:
    """A fixed worth for each kind of piece, so that material never seen in self-play is still counted."""
    king = 5.0 if variant.flying_kings else 2.6
    return np.array([2.0, king, -2.0, -king], np.float32)


def _rounded(variant: Variant, entries: FloatRows, links: FloatRows) -> Weights:
    ending = entries[:, ENDING] + entries[:, ALWAYS]
    shape = shape_of(variant.geometry)
    size, places = shape.sizes[0], np.array(shape.material_places)
    ending[:size] += np.arange(size)[:, None] % [*places[1:], size] // places @ _worths(variant)
    ending, excess = np.rint(POINTS_PER_LOGIT * np.array([ending, entries[:, OPENING] - entries[:, ENDING]]))
    packed = ending.astype(np.int32) + 65536 * excess.astype(np.int32)
    return Weights(np.rint(links * POINTS_PER_LOGIT * UNIT_SCALE).astype(np.int16), packed)
