"""From a game to a verdict: the book, the endgame tables and the search, as far as a level may use them."""

import random
from collections.abc import Callable, Mapping

from game.engine import knowledge
from game.engine.deepening import Deepening
from game.engine.endings import Endings
from game.engine.handmade import Handmade
from game.engine.known import fits_tables, in_tables, rule
from game.engine.learned import MAX_ARMY
from game.engine.levels import Level
from game.engine.search import Search
from game.engine.tally import Model, build_model
from game.engine.transposition import Table
from game.engine.verdict import MATE_BOUND, Verdict
from game.rules import Game, Move, Variant
from game.tasks import Task

_ENDING_NODES = 20_000  # where the tables know the result, the search only picks among equals
_FINISHING_LEAD = 2  # men, counting a king as one and a half
_FINISHING_NODES = 4_000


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
        moves = game.position.legal_moves()
        if len(moves) == 1:
            level = level._replace(depth=1)
        elif level.studied and use_book:
            book = yield from knowledge.book(self._variant)
            if book and (verdict := book.choose(game.position, rng)):
                return verdict
        elif _is_finishing(game):
            level = level._replace(nodes=max(level.nodes, _FINISHING_NODES), depth=99, whim=0, oversight=0)
        if rng.random() < level.oversight:
            moves = [rng.choice(moves)]
        if level.whim:
            rng.shuffle(moves)
        bonuses = {move: rng.randint(0, level.whim) for move in moves}
        return (yield from self.think(game, level, bonuses, out_of_time, restless=True))

    def think(
        self,
        game: Game,
        level: Level,
        bonuses: Mapping[Move, int],
        out_of_time: Callable[[], bool],
        on_depth: Callable[[Verdict], None] | None = None,
        restless: bool = False,
    ) -> Task[Verdict]:
        position = game.position
        ordinary = max(position.first.bit_count(), position.second.bit_count()) <= MAX_ARMY
        model = yield from self._model(level.learned and ordinary)
        endings = (yield from knowledge.endings(self._variant)) if level.studied and fits_tables(position) else None
        tables_know = endings and in_tables(position)

        # What a stronger search has left in the table must not lend its strength to a weaker level.
        purpose = level.name, restless, ordinary, bool(endings), tables_know
        if purpose != self._purpose:
            self._purpose = purpose
            self._table.forget()

        def search(moves: Mapping[Move, int], nodes: int, tables: Endings | None) -> Task[Verdict]:
            deepening = Deepening(game, model, Search(game, model, self._table, tables, restless), moves)
            return deepening.run(nodes, out_of_time, level.depth, None if tables_know else on_depth)

        if not (endings and tables_know):
            return (yield from search(bonuses, level.nodes, endings))

        ruling, nodes = rule(endings, game, list(bonuses)), min(level.nodes, _ENDING_NODES) // 2
        verdict = yield from search(dict.fromkeys(ruling.safe, 0), nodes, None)
        if abs(verdict.score) < MATE_BOUND:
            if ruling.moves != ruling.safe and (ruling.proof or verdict.score):
                spent = verdict.nodes
                verdict = yield from search(dict.fromkeys(ruling.moves, 0), nodes, None)
                verdict = verdict._replace(nodes=verdict.nodes + spent)
            verdict = verdict._replace(score=ruling.score, proof=ruling.proof)
        if on_depth:
            on_depth(verdict)
        return verdict

    def _model(self, learned: bool) -> Task[Model]:
        if learned not in self._models:
            evaluation = (yield from knowledge.evaluation(self._variant)) if learned else None
            self._models[learned] = yield from build_model(self._variant, evaluation or Handmade(self._variant))
        return self._models[learned]


def _is_finishing(game: Game) -> bool:
    """Whether the side to move has all but won. Even a low level then looks for the way to end the game."""
    own, enemy, kings = game.position.own, game.position.enemy, game.position.kings
    lead = own.bit_count() - enemy.bit_count() + ((own & kings).bit_count() - (enemy & kings).bit_count()) / 2
    return enemy.bit_count() <= 3 and lead >= (_FINISHING_LEAD if game.quiet_plies < 8 else 1)
