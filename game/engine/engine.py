"""The engine as its callers see it."""

from __future__ import annotations

import random
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING

from game.engine import problems
from game.engine.levels import LEVELS, Level
from game.engine.verdict import MATE, Proof, Verdict
from game.rules import Game, Move, Variant
from game.tasks import Task

if TYPE_CHECKING:
    from game.engine.thinker import Thinker

_LATE_MODULES = "regions", "tally", "archive", "endings", "learned", "tuning", "search", "deepening", "known"


class Engine:
    """Plays and analyses one variant. It is cheap to make, and its memory stays bounded however long it is used.

    Time limits run from a task's first step, by `clock`, in seconds.
    """

    def __init__(self, variant: Variant, clock: Callable[[], float] = perf_counter) -> None:
        self.variant = variant
        self._clock = clock
        self._thinker: Thinker | None = None

    def choose(self, game: Game, level: Level, rng: random.Random, *, book: bool = True) -> Task[Verdict]:
        """Play as a level does. A forced move is answered at once, with a shallow score."""
        if self._is_over(game):
            return _final(game)
        out_of_time = self._timer(level.ms)
        thinker = yield from self._prepare()
        return (yield from thinker.choose(game, level, rng, book, out_of_time))

    def analyse(
        self,
        game: Game,
        *,
        nodes: int | None = None,
        ms: float | None = None,
        only: Sequence[Move] | None = None,
        on_depth: Callable[[Verdict], None] | None = None,
    ) -> Task[Verdict]:
        """Search at full strength, without the book, until `nodes` or `ms` run out; with neither, as long as Master.

        `only` names the moves to choose among, and raises `IllegalMoveError` for one that cannot be played.
        `on_depth` is given each verdict on the way.
        """
        if self._is_over(game):
            return _final(game)
        level = LEVELS["master"]
        if nodes is not None or ms is not None:
            level = level._replace(nodes=sys.maxsize if nodes is None else nodes)
        out_of_time = self._timer(inf if ms is None else ms)
        moves = [game.play(move).moves[-1] for move in only] if only else game.position.legal_moves()
        thinker = yield from self._prepare()
        return (yield from thinker.analyse(game, level, moves, out_of_time, on_depth))

    def forget(self) -> None:
        """Drop what earlier searches left behind, so that the next answer is that of a new engine."""
        if self._thinker:
            self._thinker.forget()

    def take_problem(self) -> str | None:
        """The message about damaged or missing engine data, if there is one. It is given once per process."""
        return problems.take()

    def _is_over(self, game: Game) -> bool:
        if game.variant is not self.variant:
            raise ValueError(f"this engine plays {self.variant.name}, and the game is {game.variant.name}")
        return game.outcome is not None

    def _timer(self, ms: float) -> Callable[[], bool]:
        deadline = self._clock() + ms / 1000
        return lambda: self._clock() >= deadline

    def _prepare(self) -> Task[Thinker]:
        if not self._thinker:
            # One module a step, each after those that it needs, since importing them all would drop a frame.
            for name in _LATE_MODULES:
                import_module(f"game.engine.{name}")
                yield
            from game.engine.thinker import Thinker

            self._thinker = self._thinker or Thinker(self.variant)
            yield
        return self._thinker


def _final(game: Game) -> Verdict:
    winner = game.outcome.winner if game.outcome else None
    if winner is None:
        return Verdict(None, 0, proof=Proof.DRAW)
    won = winner == game.position.turn
    return Verdict(None, MATE if won else -MATE, proof=Proof.WIN if won else Proof.LOSS)
