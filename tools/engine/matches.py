"""Whole games between any two players, under the game's own rules."""

import random
from collections.abc import Callable, Iterable
from functools import cache
from math import inf, sqrt
from pathlib import Path
from time import process_time
from typing import NamedTuple, TypeAlias

from game.engine import Engine, Level
from game.engine.material import lead
from game.rules import AMERICAN, Game, Move, Position, Variant
from game.rules.openings import ballots
from game.tasks import finish

DATA = Path(__file__).parent / "data"

Player: TypeAlias = Callable[[Game], Move]


class Tally(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def share(self) -> float:
        return (self.wins + self.draws / 2) / sum(self)

    def __str__(self) -> str:
        error = sqrt(((self.wins + self.draws / 4) / sum(self) - self.share**2) / sum(self))
        return f"{100 * self.share:.1f}% ± {100 * error:.1f} (+{self.wins} ={self.draws} -{self.losses})"


class Timed:
    """A player, and the processor time that it has spent on the moves where it had a choice."""

    def __init__(self, player: Player, clock: Callable[[], float] = process_time) -> None:
        self._player, self._clock = player, clock
        self._seconds, self._moves = 0.0, 0

    def __call__(self, game: Game) -> Move:
        started = self._clock()
        move = self._player(game)
        self._seconds += self._clock() - started
        self._moves += 1
        return move

    @property
    def ms(self) -> float:
        """For the average move."""
        return 1000 * self._seconds / max(1, self._moves)


def deck(variant: Variant, count: int = 156, seed: int = 0) -> list[Game]:
    """Openings drawn from the three-move deck, square for square. Where men capture backward, from all calm ones."""
    if variant.captures.men_capture_backward:
        return random.Random(seed).sample(_calm_openings(variant), count)
    games = []
    for line in ballots().values():
        paths = [map(int, text.split("-")) for text in line.replace("x", "-").split()]
        moves = ["-".join(str(variant.square_of[AMERICAN.bit_of[square]]) for square in path) for path in paths]
        games.append(Game(Game.new(variant).start, moves))
    return random.Random(seed).sample(games, count)


@cache
def _calm_openings(variant: Variant) -> list[Game]:
    """Of four plies, in none of which a piece is offered."""
    games = [Game.new(variant)]
    for _ in range(4):
        played = (game.play(move) for game in games for move in game.position.legal_moves())
        games = [*{game.position: game for game in played if not game.position.chains()}.values()]
    return games


def random_openings(variant: Variant, count: int, seed: int = 0) -> list[Position]:
    """Distinct positions after four to eight random plies, with equal material and no capture due."""
    rng, openings = random.Random(seed), dict[Position, None]()
    while len(openings) < count:
        position = Position.initial(variant)
        for _ in range(rng.randint(4, 8)):
            position = position.after(rng.choice(position.legal_moves()))
        if position.own.bit_count() == position.enemy.bit_count() and not position.legal_moves()[0].captured:
            openings[position] = None
    return list(openings)


def play_out(game: Game, first: Player, second: Player, hopeless: float = inf) -> Game:
    """A side resigns when it is behind by `hopeless` men, with no king, and no capture is due."""
    while not game.outcome:
        moves, turn = game.position.legal_moves(), game.position.turn
        if lead(game.position, turn) <= -hopeless and not (game.position.army(turn).kings or moves[0].captured):
            return game.resign(turn)
        game = game.play(moves[0] if len(moves) == 1 else (first, second)[game.position.turn](game))
    return game


def match(ours: Player, theirs: Player, openings: Iterable[Game], hopeless: float = inf) -> Tally:
    """Each opening twice, with the colours swapped."""
    results = [0, 0, 0]
    for opening in openings:
        for side, players in enumerate([(ours, theirs), (theirs, ours)]):
            outcome = play_out(opening, *players, hopeless=hopeless).outcome
            assert outcome
            results[1 if outcome.winner is None else 0 if outcome.winner == side else 2] += 1
    return Tally(*results)


def level_player(variant: Variant, level: Level, seed: int = 0) -> Player:
    """A level with no time cap, so that a busy machine does not change its play."""
    engine, rng = Engine(variant, clock=lambda: 0.0), random.Random(seed)
    return lambda game: _move(finish(engine.choose(game, level, rng)).move)


def timed_player(variant: Variant, ms: Callable[[], float]) -> Player:
    """Full strength without the book, for so much processor time a move."""
    engine = Engine(variant, clock=process_time)
    return lambda game: _move(finish(engine.analyse(game, ms=ms())).move)


def analyst(engine: Engine, nodes: int) -> Player:
    """Full strength without the book, for so many nodes a move."""
    return lambda game: _move(finish(engine.analyse(game, nodes=nodes)).move)


def random_player(seed: int = 0) -> Player:
    rng = random.Random(seed)
    return lambda game: rng.choice(game.position.legal_moves())


def _move(move: Move | None) -> Move:
    assert move, "the game is over"
    return move
