"""From a game to a verdict: the book, the endgame tables and the search, as far as a level may use them."""

import random
from collections.abc import Callable, Mapping

from game.engine import knowledge
from game.engine.deepening import Deepening
from game.engine.endings import Endings
from game.engine.handmade import Handmade
from game.engine.known import fits_tables, in_tables, perfect_line, rule
from game.engine.learned import MAX_ARMY
from game.engine.levels import Level
from game.engine.search import Search
from game.engine.tally import Model, build_model
from game.engine.transposition import Table
from game.engine.verdict import MATE_BOUND, Verdict
from game.rules import Game, Move, Position, Variant
from game.tasks import Task

_ENDING_NODES = 6_000  # where the tables know the result, the search only picks among equals
_FINISHING_NODES = 8_000


class Thinker:
    """What an engine keeps from move to move."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._models: dict[bool, Model] = {}  # by whether the evaluation is the learned one
        self._table = Table()
        self._purpose: object = None

    def forget(self) -> None:
        self._table.forget()
        for model in self._models.values():
            model.rules.forget_merits()

    def choose(
        self, game: Game, level: Level, rng: random.Random, use_book: bool, out_of_time: Callable[[], bool]
    ) -> Task[Verdict]:
        position, moves = game.position, game.position.legal_moves()
        if len(moves) == 1:
            level = level._replace(depth=1)
        elif level.studied:
            book = (yield from knowledge.book(self._variant)) if use_book else None
            if book and (verdict := book.choose(position, rng)):
                return verdict
        elif _is_finishing(game):
            level = level._replace(nodes=max(level.nodes, _FINISHING_NODES), depth=99, whim=0, oversight=0)
        if level.whim:
            rng.shuffle(moves)
        bonuses = {move: rng.randint(0, level.whim) for move in moves}
        if rng.random() < level.oversight:
            model = yield from self._model(learned=False)
            bonuses = {max(moves, key=lambda move: bonuses[move] - _at_a_glance(model, position.after(move))): 0}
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
        learned = level.learned and max(position.first.bit_count(), position.second.bit_count()) <= MAX_ARMY
        model = yield from self._model(learned)
        endings = (yield from knowledge.endings(self._variant)) if level.studied and fits_tables(position) else None
        tables_know = in_tables(position) and endings is not None

        # What a stronger search has left in the table must not lend its strength to a weaker level.
        purpose = level.name, playing, learned, endings, tables_know
        if purpose != self._purpose:
            self._purpose = purpose
            self._table.forget()

        def search(moves: Mapping[Move, int], nodes: int, tables: Endings | None) -> Task[Verdict]:
            deepening = Deepening(game, model, Search(game, model, self._table, tables, restless=playing), moves)
            return deepening.run(nodes, out_of_time, level.depth, None if tables_know else on_depth)

        if not (endings and tables_know):
            return (yield from search(bonuses, level.nodes, endings))

        # A mate in sight is quicker than the tables' way. And where the count is against a win, a sacrifice may
        # restart it in time, which the smaller tables can prove.
        ruling, nodes = (yield from rule(endings, game, list(bonuses))), min(level.nodes, _ENDING_NODES) // 2
        verdict = yield from search(dict.fromkeys(ruling.safe, 0), nodes, None if ruling.proof else endings)
        if abs(verdict.score) < MATE_BOUND and (ruling.proof or not verdict.proof):
            if verdict.move not in ruling.moves and (ruling.proof or verdict.score):
                spent = verdict.nodes
                verdict = yield from search(dict.fromkeys(ruling.moves, 0), nodes, None)
                verdict = verdict._replace(nodes=verdict.nodes + spent)
            verdict = verdict._replace(score=ruling.score, proof=ruling.proof)
            if ruling.proof and not playing:
                verdict = verdict._replace(line=(yield from perfect_line(endings, position, verdict.line)))
        if on_depth:
            on_depth(verdict)
        return verdict

    def _model(self, learned: bool) -> Task[Model]:
        if learned not in self._models:
            evaluation = (yield from knowledge.evaluation(self._variant)) if learned else None
            self._models[learned] = yield from build_model(self._variant, evaluation or Handmade(self._variant))
        return self._models[learned]


def _at_a_glance(model: Model, position: Position) -> int:
    """The score as the pieces stand, blind to any capture."""
    own, enemy, kings = position.own, position.enemy, position.kings
    return model.evaluation.evaluate(model.tally(position), own, enemy, kings, position.turn, (own | enemy).bit_count())


def _is_finishing(game: Game) -> bool:
    """Whether the side to move has all but won, or leads and gets nowhere. Even a low level then thinks harder."""
    own, enemy, kings = game.position.own, game.position.enemy, game.position.kings
    lead = own.bit_count() - enemy.bit_count() + ((own & kings).bit_count() - (enemy & kings).bit_count()) / 2
    return (lead >= 3 and enemy.bit_count() <= 2) or (lead >= 1 and game.quiet_plies >= 6)
