"""Master plays out the largest won endings in the tables, against its own defence."""

from collections.abc import Iterator
from statistics import median

from game.rules import AMERICAN, VARIANTS, Game
from tools.bench import Figure
from tools.engine.conversion import convert, won_by_three_kings, won_endings

_COUNT = 200


def _converted(name: str, games: list[Game]) -> Figure:
    won = sum(game.outcome is not None and game.outcome.winner == game.start.turn for game in games)
    measured = f"{won} of {len(games)}, the longest in {max(len(game.moves) for game in games)} plies"
    return Figure(f"Won endings converted, {name}", measured, "all", won == len(games))


def measure() -> Iterator[Figure]:
    for variant in VARIANTS.values():
        yield _converted(variant.name, list(convert(variant, won_endings(variant, _COUNT))))
    games = list(convert(AMERICAN, won_by_three_kings(AMERICAN, _COUNT)))
    yield _converted("three kings against two", games)
    plies = median(len(game.moves) for game in games)
    yield Figure("Three kings against two, to the end", f"{plies} plies at the median", "at most 50", plies <= 50)
