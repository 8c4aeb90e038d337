"""The American book: how far it takes Master from each ballot, how soundly, and how much it varies."""

import random
from collections import Counter
from collections.abc import Iterator
from statistics import median

from game.engine import LEVELS, loader
from game.engine.data.book import Book
from game.engine.styles import Style
from game.rules import AMERICAN, Game
from game.tasks import finish
from tools.bench import Figure
from tools.engine.matches import deck
from tools.engine.native.engine import NativeEngine

_NODES, _UNSOUND = 1_500_000, 20
_GAMES = 200


def _followed(book: Book, game: Game, rng: random.Random, style: Style | None = None) -> Game:
    while True:
        moves, verdict = game.position.legal_moves(), book.choose(game.position, rng, style)
        if not (verdict or len(moves) == 1):
            return game
        game = game.play(verdict.line[0] if verdict else moves[0])


def measure() -> Iterator[Figure]:
    book, rng, judge = finish(loader.book(AMERICAN)), random.Random(0), NativeEngine(AMERICAN)
    assert book
    plies, losses = [], []
    for ballot in deck(AMERICAN):
        line = _followed(book, ballot, rng)
        plies.append(len(line.moves) - len(ballot.moves))
        choices = [ply for ply in range(len(ballot.moves), len(line.moves)) if book.choose(line.positions[ply], rng)]
        for ply in rng.sample(choices, min(1, len(choices))):
            best = judge.analyse(line.positions[ply], _NODES)
            played = (
                best if best.move == line.moves[ply] else judge.analyse(line.positions[ply], _NODES, [line.moves[ply]])
            )
            losses.append(best.score - played.score)
    measured = f"{len(losses)} of {len(plies)}, for {median(plies)} more plies at the median and {min(plies)} at least"
    yield Figure("Ballots that the book goes on from", measured, "all", len(losses) == len(plies))
    name = f"The most that a move of it loses, one from each, at {_NODES:,} nodes"
    yield Figure(name, f"{max(losses)} points", f"under {_UNSOUND}", max(losses) < _UNSOUND)
    ends = Counter(_followed(book, Game.new(AMERICAN), rng, LEVELS["master"].style).position for _ in range(_GAMES))
    share = max(ends.values()) / _GAMES
    measured = f"{len(ends)} in {_GAMES} games; the commonest in {share:.1%}"
    yield Figure("Positions in which it ends, from the start", measured, "none in over 10%", share <= 0.1)
