"""Measurements that run alike on the desktop and under Pyodide, so they import nothing but the game."""

import random
from collections.abc import Callable

from game.engine import LEVELS, Engine
from game.rules import AMERICAN, SPANISH, Game, Variant
from game.tasks import finish

# The start and three well-known openings, as the squares of American checkers.
_OPENINGS = ("", "11-15 23-19 8-11 22-17", "9-14 22-18 5-9 24-20", "10-15 21-17 11-16 17-13")


def openings(variant: Variant) -> list[Game]:
    def mirrored(move: str) -> str:
        return "-".join(str(variant.square_of[AMERICAN.bit_of[int(square)]]) for square in move.split("-"))

    return [Game(Game.new(variant).start, map(mirrored, moves.split())) for moves in _OPENINGS]


def search_rate(engine: Engine, game: Game, clock: Callable[[], float], nodes: int = 100_000) -> float:
    """Nodes a second, from an empty transposition table."""
    finish(engine.analyse(game, nodes=1))
    engine.forget()
    started = clock()
    return finish(engine.analyse(game, nodes=nodes)).nodes / (clock() - started)


def slices(games: int, nodes: int, clock: Callable[[], float]) -> tuple[float, float]:
    """Milliseconds between yields, at the 99th percentile and at worst, over Master's games against itself."""
    level, rng = LEVELS["master"]._replace(nodes=nodes, ms=10**9), random.Random(0)
    engines, counts = [Engine(variant) for variant in (AMERICAN, SPANISH)], dict[float, int]()
    for number in range(games):
        engine = engines[number % 2]
        game = Game.new(engine.variant)
        while not game.outcome:
            task, move = engine.choose(game, level, rng), None
            while not move:
                started = clock()
                try:
                    next(task)
                except StopIteration as stop:
                    move = stop.value.move
                ms = round(1000 * (clock() - started), 1)
                counts[ms] = counts.get(ms, 0) + 1
            game = game.play(move)
    slower = sum(counts.values()) // 100
    for ms in sorted(counts, reverse=True):
        if (slower := slower - counts[ms]) < 0:
            break
    return ms, max(counts)
