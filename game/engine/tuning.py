"""How selective the search is. `python -m tools.engine.ablate` measures what each part gains."""

from math import log
from typing import NamedTuple


class Tuning(NamedTuple):
    """Margins are in hundredths of a man. A zero turns its part off."""

    window: int = 7  # the root first looks this far either side of its last score
    extension: int = 1  # plies that a forced capture does not use up
    history: int = 1  # order steps by how often they have refuted lately
    reduction: int = 100  # per cent of the late-move reductions below
    standing_depth: int = 4  # so near the leaves, a position far above beta with nothing en prise is not searched
    standing_margin: int = 15  # for each ply
    futile_depth: int = 4  # nor is one far below alpha
    futile_margin: int = 30
    late_depth: int = 2  # so near the leaves, a position below alpha tries only its first steps
    late_moves: int = 3  # for each ply
    probe_depth: int = 4  # from this depth, a shallow search well above beta stands in for the full one
    probe_margin: int = 10
    probe_slope: int = 3
    lesson_depth: int = 3  # below this depth, a refutation counts half as much in the history
    sacrifice: int = 1  # plies by which a step that offers a piece is reduced less
    shortcut: int = 1  # a forced capture is played without the transposition table: more nodes, but less time

    def reductions(self) -> list[list[int]]:
        """Plies taken off a step, by depth and by its place in the order. Both are capped at 31."""
        logs = [0.0, *map(log, range(1, 32))]
        return [
            [
                min(depth - 1, int((0.6 + logs[depth] * logs[place] / 2) * self.reduction / 100)) if depth else 0
                for place in range(32)
            ]
            for depth in range(32)
        ]
