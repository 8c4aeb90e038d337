"""From a game to a verdict: the book, the tablebase and the search, as far as a level may use them."""

import random
from collections.abc import Callable, Mapping

from game.engine import loader
from game.engine.data.probing import fits_tables, perfect_line, probe_root
from game.engine.data.tablebase import Tablebase
from game.engine.evaluation.accumulator import Model, build_model
from game.engine.evaluation.handmade import Handmade
from game.engine.evaluation.learned import fits
from game.engine.levels import Level
from game.engine.search.pvs import Search
from game.engine.search.root import Root
from game.engine.search.transposition import Table
from game.engine.search.tuning import Tuning
from game.engine.verdict import MATE_BOUND, Verdict
from game.rules import Game, Move, Variant
from game.tasks import Task

_ENDING_NODES = 6_000  # where the tables know the result, the search only picks among equals
_FINISHING_NODES = 8_000


class SearchDriver:
    """What an engine keeps from move to move."""

    def __init__(self, variant: Variant, tuning: Tuning) -> None:
        self._variant, self._tuning = variant, tuning
        self._models: dict[bool, Model] = {}  # by whether the evaluation is the learned one
        self._table = Table()
        self._purpose: object = None

    def forget(self) -> None:
        self._table.forget()
        for model in self._models.values():
            model.rules.forget_history()

    def choose(
        self, game: Game, level: Level, rng: random.Random, use_book: bool, out_of_time: Callable[[], bool]
    ) -> Task[Verdict]:
        position, moves = game.position, game.position.legal_moves()
        if len(moves) == 1:
            level = level._replace(depth=1)
        elif level.studied:
            book = (yield from loader.book(self._variant)) if use_book else None
            if book and (verdict := book.choose(position, rng)):
                return verdict
        elif _is_finishing(game):
            level = level._replace(nodes=max(level.nodes, _FINISHING_NODES), depth=99, whim=0, oversight=0)
        if level.whim:
            rng.shuffle(moves)
        bonuses = {move: rng.randint(0, level.whim) for move in moves}
        if rng.random() < level.oversight:
            model = yield from self._model(learned=False)
            bonuses = {max(moves, key=lambda move: bonuses[move] - model.static(position.after(move))): 0}
        return (yield from self._think(game, level, bonuses, out_of_time, None, playing=True))

    def analyse(
        self,
        game: Game,
        level: Level,
        moves: list[Move],
        out_of_time: Callable[[], bool],
        on_depth: Callable[[Verdict], None] | None,
    ) -> Task[Verdict]:
        return self._think(game, level, dict.fromkeys(moves, 0), out_of_time, on_depth, playing=False)

    def _think(
        self,
        game: Game,
        level: Level,
        bonuses: Mapping[Move, int],
        out_of_time: Callable[[], bool],
        on_depth: Callable[[Verdict], None] | None,
        playing: bool,
    ) -> Task[Verdict]:
        position = game.position
        learned = level.learned and fits(position)
        model = yield from self._model(learned)
        tablebase = (yield from loader.tablebase(self._variant)) if level.studied and fits_tables(position) else None
        tables_know = tablebase is not None and position.piece_count <= tablebase.max_pieces

        # What a stronger search has left in the table must not lend its strength to a weaker level.
        purpose = level.name, playing, id(model), tablebase, tables_know, game.ending_limit
        if purpose != self._purpose:
            self._purpose = purpose
            self._table.forget()

        def search(moves: Mapping[Move, int], nodes: int, tables: Tablebase | None) -> Task[Verdict]:
            root = Root(game, model, Search(game, model, self._table, tables, self._tuning, restless=playing), moves)
            return root.run(nodes, out_of_time, level.depth, None if tables_know else on_depth)

        if not (tablebase and tables_know):
            return (yield from search(bonuses, level.nodes, tablebase))

        # A mate in sight is quicker than the tables' way. And where the count is against a win, a sacrifice may
        # restart it in time, which the smaller tables can prove.
        probed, nodes = (yield from probe_root(tablebase, game, list(bonuses))), min(level.nodes, _ENDING_NODES) // 2
        verdict = yield from search(dict.fromkeys(probed.safe, 0), nodes, None if probed.proof else tablebase)
        if abs(verdict.score) < MATE_BOUND and (probed.proof or not verdict.proof):
            if verdict.move not in probed.moves and (probed.proof or verdict.score):
                spent = verdict.nodes
                verdict = yield from search(dict.fromkeys(probed.moves, 0), nodes, None)
                verdict = verdict._replace(nodes=verdict.nodes + spent)
            verdict = verdict._replace(score=probed.score, proof=probed.proof)
            if probed.proof and not playing:
                verdict = verdict._replace(line=(yield from perfect_line(tablebase, position, verdict.line)))
        if on_depth:
            on_depth(verdict)
        return verdict

    def _model(self, learned: bool) -> Task[Model]:
        evaluation = (yield from loader.evaluation(self._variant)) if learned else None
        if (learned := evaluation is not None) not in self._models:
            self._models[learned] = yield from build_model(self._variant, evaluation or Handmade(self._variant))
        return self._models[learned]


def _is_finishing(game: Game) -> bool:
    """Whether the side to move has all but won, or leads and gets nowhere. Even a low level then thinks harder."""
    own, enemy, kings = game.position.own, game.position.enemy, game.position.kings
    lead = own.bit_count() - enemy.bit_count() + ((own & kings).bit_count() - (enemy & kings).bit_count()) / 2
    return (lead >= 3 and enemy.bit_count() <= 2) or (lead >= 1 and game.quiet_plies >= 6)
