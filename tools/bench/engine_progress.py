"""Matches against the first release: in equal time with no whim or style, and level against level."""

from collections.abc import Iterator
from contextlib import closing
from itertools import cycle, islice

from game.rules import Game, Side, Variant, write_fen
from game.rules.variant import AT_HAND
from tools.bench import Figure
from tools.engine.matches import Tally, deck
from tools.release import COMMIT, ROOT, Interpreter, released

_PAIRS, _LEVEL_PAIRS, _MS = 200, 100, 40
_TARGETS = {"american": 0.6, "spanish": 0.57}
_SETUP = """
import random
from time import process_time
from game.engine import LEVELS, Engine
from game.rules import VARIANTS, Game, read_fen
from game.tasks import finish
engines, rng = {name: Engine(variant, clock=process_time) for name, variant in VARIANTS.items()}, random.Random(0)
def answer(name, fen, moves, limit):
    engine, game = engines[name], Game(read_fen(VARIANTS[name], fen), moves)
    plain = {name: 0 for name in ("whim", "style") if name in LEVELS["master"]._fields}
    level = LEVELS.get(limit) or LEVELS["master"]._replace(nodes=10**9, ms=limit, **plain)
    verdict = finish(engine.choose(game, level, rng, book=False))
    return str(verdict.move), verdict.proof and verdict.proof.value
"""


def _winner(game: Game, players: tuple[Interpreter, Interpreter], limit: int | str) -> Side | None:
    """At full strength, a game ends early when both have proved one result."""
    proofs = list[str | None]()
    while not game.outcome:
        turn, moves, since = game.position.turn, game.position.legal_moves(), len(game.moves) - game.quiet_plies
        if len(moves) == 1:
            game, proofs = game.play(moves[0]), []
            continue
        known = game.variant.name, write_fen(game.positions[since]), [*map(str, game.moves[since:])], limit
        move, proof = players[turn](f"answer{known}")
        proofs.append(proof)
        if limit == _MS and proofs[-2:] == ["draw", "draw"]:
            return None
        if limit == _MS and proofs[-2:] == ["loss", "win"]:
            return turn
        game = game.play(move)
    return game.outcome.winner


def _match(ours: Interpreter, theirs: Interpreter, variant: Variant, pairs: int, limit: int | str) -> Tally:
    results = [0, 0, 0]
    for opening in islice(cycle(deck(variant)), pairs):
        for side, players in enumerate([(ours, theirs), (theirs, ours)]):
            winner = _winner(opening, players, limit)
            results[1 if winner is None else 0 if winner == side else 2] += 1
    return Tally(*results)


def measure() -> Iterator[Figure]:
    with closing(Interpreter(ROOT, _SETUP)) as ours, closing(Interpreter(released(), _SETUP)) as theirs:
        for variant in AT_HAND:
            tally, target = _match(ours, theirs, variant, _PAIRS, _MS), _TARGETS[variant.name]
            name = f"Against {COMMIT} at {_MS} ms a move, {variant.name}"
            yield Figure(name, str(tally), f"at least {target:.0%}", tally.share >= target)
        for variant in AT_HAND:
            for level in "beginner", "easy", "medium", "hard", "expert":
                tally = _match(ours, theirs, variant, _LEVEL_PAIRS, level)
                name = f"{level} against its first release, {variant.name}"
                yield Figure(name, str(tally), "from 42% to 58%", 0.42 <= tally.share <= 0.58)
