"""Master plays out the largest won endings in the tables, against their longest defence."""

from collections.abc import Iterator

from game.rules import VARIANTS
from tools.bench import Figure
from tools.engine.conversion import convert, won_endings

_COUNT = 200


def measure() -> Iterator[Figure]:
    for variant in VARIANTS.values():
        games = list(convert(variant, won_endings(variant, _COUNT)))
        won = sum(game.outcome is not None and game.outcome.winner == game.start.turn for game in games)
        measured = f"{won} of {_COUNT}, the longest in {max(len(game.moves) for game in games)} plies"
        yield Figure(f"Won endings converted, {variant.name}", measured, "all", won == _COUNT)
