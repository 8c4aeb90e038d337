"""Matches between the opponents."""

from collections.abc import Container, Iterator
from itertools import pairwise
from math import inf

from game.engine import Level
from game.engine.opponents import LADDER, OPPONENTS, Opponent
from game.rules import Variant
from tools.engine.matches import Tally, deck, level_player, match

_HOPELESS = 3  # men
_MOST_IN_PYTHON = 10_000  # nodes


def contest(variant: Variant, upper: Level, lower: Level, games: int) -> Tally:
    """Where either is too slow in Python, the compiled player stands in for both, with no style and no book."""
    openings = deck(variant, games // 2)
    upper, lower = upper.suited_to(variant), lower.suited_to(variant)
    if max(upper.nodes, lower.nodes) <= _MOST_IN_PYTHON:
        hopeless = inf if lower.oversight else _HOPELESS + 2 * variant.flying_kings
        return match(level_player(variant, upper, 1), level_player(variant, lower, 2), openings, hopeless)
    from tools.engine.native.engine import NativeEngine

    positions = (game.position for game in openings)
    stronger, weaker = (NativeEngine(variant, large=level.scholarly, stride=level.stride) for level in (upper, lower))
    return stronger.match(weaker, positions, upper.nodes, lower.nodes)


def steps(variant: Variant, games: int, only: Container[str] = OPPONENTS) -> Iterator[tuple[Opponent, Opponent, Tally]]:
    """Each opponent, the one below it, and its score against that one."""
    for lower, upper in pairwise(LADDER):
        if upper.name in only:
            yield upper, lower, contest(variant, upper.level, lower.level, games)
