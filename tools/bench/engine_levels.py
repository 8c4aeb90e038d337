"""The ladder: each level against the one below, and Beginner against random moves."""

from collections.abc import Iterator
from itertools import pairwise

from game.engine import LEVELS
from game.rules import VARIANTS, Game
from tools.bench import Figure
from tools.engine.matches import deck, level_player, match, random_player

_OPENINGS = 25


def measure() -> Iterator[Figure]:
    for variant in VARIANTS.values():
        tally = match(level_player(variant, LEVELS["beginner"]), random_player(), [Game.new(variant)] * 100)
        won = tally.wins / sum(tally)
        yield Figure(f"beginner against random, {variant.name}", str(tally), "wins 85% of games", won >= 0.85)
        for lower, upper in pairwise(LEVELS.values()):
            tally = match(level_player(variant, upper, 1), level_player(variant, lower, 2), deck(variant, _OPENINGS))
            name = f"{upper.name} against {lower.name}, {variant.name}"
            yield Figure(name, str(tally), "at least 60%", tally.share >= 0.6)
