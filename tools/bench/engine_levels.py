"""The ladder: each level against the one below, and Beginner against random moves."""

from collections.abc import Iterator
from itertools import pairwise

from game.engine import LEVELS, Engine
from game.rules import VARIANTS, Game
from game.tasks import finish
from tools.bench import Figure
from tools.engine.matches import deck, level_player, match, random_player
from tools.engine.native.engine import NativeEngine

_OPENINGS = 25


def measure() -> Iterator[Figure]:
    *levels, master = LEVELS.values()
    for variant in VARIANTS.values():
        tally = match(level_player(variant, levels[0]), random_player(), [Game.new(variant)] * 100)
        won = tally.wins / sum(tally)
        yield Figure(f"beginner against random, {variant.name}", str(tally), "wins 85% of games", won >= 0.85)

        openings = deck(variant, _OPENINGS)
        native = NativeEngine(variant)
        same = sum(_agree(native, game) for game in openings)
        yield Figure(
            f"Compiled search as the game's, {variant.name}", f"{same} of {_OPENINGS}", "all", same == _OPENINGS
        )
        tallies = [
            match(level_player(variant, upper, 1), level_player(variant, lower, 2), openings)
            for lower, upper in pairwise(levels)
        ]
        # The top two differ only in nodes, and would take half an hour in Python: the compiled search stands in.
        starts = [game.position for game in openings]
        tallies.append(native.match(NativeEngine(variant), starts, master.nodes, levels[-1].nodes))
        for (lower, upper), tally in zip(pairwise(LEVELS), tallies, strict=True):
            yield Figure(f"{upper} against {lower}, {variant.name}", str(tally), "at least 60%", tally.share >= 0.6)


def _agree(native: NativeEngine, game: Game) -> bool:
    ours = finish(Engine(game.variant).analyse(game, nodes=3000, only=native.moves(game.position)))
    compiled = native.analyse(game, 3000)
    return (ours.move, ours.score) == (compiled.move, compiled.score)
