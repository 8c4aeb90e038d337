"""Matches against plain alpha-beta with the hand-written evaluation, at equal processor time."""

from collections.abc import Iterator

from game.rules import VARIANTS
from tools.bench import Figure
from tools.engine.baseline import Baseline
from tools.engine.matches import Timed, deck, match, timed_player

_MS = 15


def measure() -> Iterator[Figure]:
    for variant in VARIANTS.values():
        ours, theirs = Timed(timed_player(variant, lambda: _MS)), Timed(Baseline(variant, _MS))
        tally = match(ours, theirs, deck(variant, 50))
        measured = f"{tally}, at {ours.ms:.0f} ms a move against {theirs.ms:.0f}"
        yield Figure(f"Against the baseline, {variant.name}", measured, "at least 75%", tally.share >= 0.75)
