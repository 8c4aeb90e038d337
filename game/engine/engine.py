"""The engine as its callers see it."""

from __future__ import annotations

import random
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING

from game.engine.data import problems
from game.engine.levels import LEVELS, Level, full_strength
from game.engine.request import Request
from game.engine.search.tuning import TUNING, Tuning
from game.engine.verdict import MATE, Proof, Verdict
from game.rules import Game, Move, Variant
from game.tasks import Task

if TYPE_CHECKING:
    from game.engine.driver import SearchDriver

_LATE_MODULES = (
    "evaluation.features", "data.archive", "data.tablebase", "evaluation.weights", "evaluation.patterns",
    "evaluation.swings", "evaluation.accumulator", "evaluation.learned", "search.pvs", "search.root", "data.probing",
)  # fmt: skip


class Engine:
    """Plays and analyses one variant. It is cheap to make, and its memory stays bounded however long it is used.

    Time limits are by `clock`, in seconds, and run from when the task has loaded what it needs.
    """

    def __init__(self, variant: Variant, clock: Callable[[], float] = perf_counter, tuning: Tuning = TUNING) -> None:
        self.variant = variant
        self._clock, self._tuning = clock, tuning
        self._driver: SearchDriver | None = None

    def choose(
        self, game: Game, level: Level, rng: random.Random, *, book: bool = True, lines: int = 1
    ) -> Task[Verdict]:
        """Play as a level does. A forced move is answered at once, with a shallow score."""
        if self._is_over(game):
            return _final(game)
        level = level.suited_to(self.variant)
        driver = yield from self._prepare(game, level)
        return (yield from driver.choose(Request(game, level, self._timer(level.ms), lines), rng, book))

    def prepare(self, game: Game, level: Level) -> Task[int]:
        """Load what `choose` would have to, and say how many milliseconds that took."""
        began = self._clock()
        yield from self._prepare(game, level.suited_to(self.variant))
        return round(1000 * (self._clock() - began))

    def ponder(self, game: Game, level: Level, rng: random.Random) -> Task[None]:
        """Use the opponent's time, for a bounded while, so that the next `choose` may answer at once."""
        driver = yield from self._prepare(game, level.suited_to(self.variant))
        if level.attentive and not self._is_over(game):
            yield from driver.ponder(game, level, rng, partial(self._timer, level.ms))

    def analyse(
        self,
        game: Game,
        *,
        nodes: int | None = None,
        ms: float | None = None,
        only: Sequence[Move] | None = None,
        on_depth: Callable[[Verdict], None] | None = None,
        lines: int = 1,
    ) -> Task[Verdict]:
        """Search at full strength, without the book, until `nodes` or `ms` run out; with neither, as long as Master.

        `only` names the moves to choose among, and raises `IllegalMoveError` for one that cannot be played.
        `on_depth` is given each verdict on the way. More `lines` than one fill the verdict's `others`.
        """
        if self._is_over(game):
            return _final(game)
        if nodes is None:
            nodes = LEVELS["master"].nodes if ms is None else sys.maxsize
        level = full_strength(nodes, 0)._replace(stride=1)  # each depth is shown as it comes
        moves = [game.play(move).moves[-1] for move in only] if only else game.position.legal_moves()
        driver = yield from self._prepare(game, level)
        request = Request(game, level, self._timer(inf if ms is None else ms), lines, False, on_depth)
        return (yield from driver.think(request, dict.fromkeys(moves, 0)))

    def forget(self) -> None:
        """Drop what earlier searches left behind, so that the next answer is that of a new engine."""
        if self._driver:
            self._driver.forget()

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

    def _prepare(self, game: Game, level: Level) -> Task[SearchDriver]:
        if not self._driver:
            # One module a step, each after those that it needs, since importing them all would drop a frame.
            for name in _LATE_MODULES:
                import_module(f"game.engine.{name}")
                yield
            from game.engine.driver import SearchDriver

            self._driver = self._driver or SearchDriver(self.variant, self._tuning)
            yield
        yield from self._driver.load(game.position, level)
        return self._driver


def _final(game: Game) -> Verdict:
    winner = game.outcome.winner if game.outcome else None
    if winner is None:
        return Verdict(None, 0, proof=Proof.DRAW)
    won = winner == game.position.turn
    return Verdict(None, MATE if won else -MATE, proof=Proof.WIN if won else Proof.LOSS)
