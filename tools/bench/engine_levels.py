"""The ladder: each opponent against the one below, and the weakest against random moves."""

from collections.abc import Iterator

from game.engine import LEVELS
from game.rules import AMERICAN, INTERNATIONAL, SPANISH, VARIANTS, Game
from tools.bench import Figure
from tools.engine.ladder import steps
from tools.engine.matches import level_player, match, random_player

_GAMES = 200


def measure() -> Iterator[Figure]:
    for variant in VARIANTS.values():
        tally = match(level_player(variant, LEVELS["beginner"]), random_player(), [Game.new(variant)] * 100)
        won = tally.wins / sum(tally)
        yield Figure(f"beginner against random, {variant.name}", str(tally), "wins 85% of games", won >= 0.85)
        for upper, lower, tally in steps(variant, _GAMES):
            name = f"{upper.name} against {lower.name}, {variant.name}"
            if variant in (AMERICAN, SPANISH, INTERNATIONAL):
                yield Figure(name, str(tally), "from 60% to 85%", 0.6 <= tally.share <= 0.85)
            else:
                yield Figure(name, str(tally), "over 50%", tally.share > 0.5)
