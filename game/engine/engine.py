"""The engine as its callers see it."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING

from game.engine.levels import LEVELS, Level
from game.engine.verdict import MATE, Proof, Verdict
from game.rules import Game, Move, Variant
from game.tasks import Task

if TYPE_CHECKING:
    from game.engine.thinker import Thinker


class Engine:
    """Plays and analyses one variant. It is cheap to make, and its memory stays bounded however long it is used."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self._thinker: Thinker | None = None

    def choose(self, game: Game, level: Level, rng: random.Random, *, book: bool = True) -> Task[Verdict]:
        """Play as a level does. A forced move is answered at once, with a shallow score."""
        if game.outcome:
            return _final(game)
        deadline = perf_counter() + level.ms / 1000
        moves = game.position.legal_moves()
        rng.shuffle(moves)
        bonuses = {move: rng.randint(0, level.whim) for move in moves}
        if rng.random() < level.oversight:
            bonuses = {moves[0]: 0}
        thinker = yield from self._prepare()
        return (yield from thinker.think(game, bonuses, level.nodes, deadline, level.depth if len(moves) > 1 else 1))

    def analyse(
        self,
        game: Game,
        *,
        nodes: int | None = None,
        ms: float | None = None,
        only: Sequence[Move] | None = None,
        on_depth: Callable[[Verdict], None] | None = None,
    ) -> Task[Verdict]:
        """Search at full strength, without the book, until `nodes` or `ms` run out; with neither, as long as Master."""
        if game.outcome:
            return _final(game)
        if nodes is None and ms is None:
            nodes = LEVELS["master"].nodes
        deadline = inf if ms is None else perf_counter() + ms / 1000
        thinker = yield from self._prepare()
        bonuses = dict.fromkeys(only or game.position.legal_moves(), 0)
        return (yield from thinker.think(game, bonuses, inf if nodes is None else nodes, deadline, 99, on_depth))

    def forget(self) -> None:
        """Drop what earlier searches left behind, so that the next answer is that of a new engine."""
        self._thinker = None

    def take_problem(self) -> str | None:
        """The message about damaged or missing engine data, if there is one. It is given once per process."""
        return None

    def _prepare(self) -> Task[Thinker]:
        if not self._thinker:
            from game.engine.thinker import Thinker

            yield
            self._thinker = Thinker(self.variant)
        return self._thinker


def _final(game: Game) -> Verdict:
    winner = game.outcome.winner if game.outcome else None
    if winner is None:
        return Verdict(None, 0, proof=Proof.DRAW)
    won = winner == game.position.turn
    return Verdict(None, MATE if won else -MATE, proof=Proof.WIN if won else Proof.LOSS)
