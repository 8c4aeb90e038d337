"""How selective the search is. `python -m tools.engine.ablate` measures what each part gains."""

from functools import cache
from math import log
from typing import NamedTuple

HISTORY_PACE = 5  # a cutoff moves the history by a 32nd of what is left of its range
LAST_PLACE = 31  # deeper searches and later moves are reduced no more than this one
STRIDE_FROM = 4  # no depth up to this one is skipped, so that a tiny search still finishes a few


class Tuning(NamedTuple):
    """Margins are in hundredths of a man. A zero turns its part off."""

    window: int = 4  # the root first looks this far either side of its last score
    extension: int = 1  # plies that a forced capture does not use up
    history: int = 4096  # the range of the history by which steps are ordered
    reduction: int = 90  # per cent of the late-move reductions below
    sacrifice: int = 1  # plies by which a step that offers a piece is reduced less
    futility_depth: int = 10  # so near the leaves, a position far below alpha is not searched
    futility_margin: int = 20  # for each ply
    futility_rebate: int = 8  # taken off the sum, since one ply seldom changes much
    reverse_depth: int = 6  # nor is one far above beta with nothing en prise
    reverse_margin: int = 15
    probcut_depth: int = 5  # from this depth, a shallow search well above beta stands in for the full one
    probcut_lead: int = 12  # it is tried only if the evaluation is so far above beta
    probcut_margin: int = 4
    probcut_slope: int = 1


TUNING = Tuning()


@cache
def reductions(percent: int) -> list[list[int]]:
    """Plies taken off a step, by depth and by its place in the order."""
    logs = [0.0, *map(log, range(1, LAST_PLACE + 1))]
    return [
        [min(depth - 1, int((0.6 + logs[depth] * late / 2) * percent / 100)) if depth else 0 for late in logs]
        for depth in range(LAST_PLACE + 1)
    ]
