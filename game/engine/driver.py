"""From a game to a verdict: the book, the tablebase and the search, as far as a level may use them."""

import random
from collections.abc import Callable, Mapping
from functools import partial

from game.engine import loader
from game.engine.data.probing import Known, fits_tables, perfect_line, probe_root
from game.engine.data.tablebase import Tablebase
from game.engine.evaluation.accumulator import Model, build_model
from game.engine.evaluation.handmade import Handmade
from game.engine.evaluation.learned import fits
from game.engine.levels import Level
from game.engine.request import Request
from game.engine.search.pvs import Search
from game.engine.search.root import Limit, Root
from game.engine.search.transposition import Table
from game.engine.search.tuning import Tuning
from game.engine.verdict import MATE_BOUND, Verdict
from game.rules import Game, Move, Position, Variant
from game.tasks import Task

_ENDING_NODES = 6_000  # where the tables know the result, the search only picks among equals
_FINISHING_NODES = 8_000
_MOST_KNOWN = 5_000
_GUESSES, _GUESSING_NODES = 3, 20_000  # of the player's move


class SearchDriver:
    """What an engine keeps from move to move."""

    def __init__(self, variant: Variant, tuning: Tuning) -> None:
        self._variant, self._tuning = variant, tuning
        self._models: dict[bool, Model] = {}  # by whether the evaluation is the learned one
        self._table = Table()
        self._purpose: object = None
        self._known: Known = {}
        self._foreseen: dict[tuple[Game, str], Verdict] = {}

    def forget(self) -> None:
        self._table.forget()
        self._foreseen.clear()
        for model in self._models.values():
            model.rules.forget_history()

    def load(self, position: Position, level: Level) -> Task[tuple[Model, Tablebase | None]]:
        """All that a level uses here. It takes no time once it has been done."""
        tablebase = None
        if level.studied:
            yield from loader.book(self._variant)
            tablebase = yield from loader.tablebase(self._variant, large=level.scholarly)
        model = yield from self._model(learned := level.learned and fits(position))
        if learned and level.scholarly and (swings := (yield from loader.swing_by_sum(self._variant))):
            model = model._replace(swing_by_sum=swings)
        return model, tablebase if fits_tables(position) else None

    def choose(self, request: Request, rng: random.Random, use_book: bool) -> Task[Verdict]:
        game, level = request.game, request.level
        position, moves = game.position, game.position.legal_moves()
        if request.lines == 1 and (foreseen := self._foreseen.pop((game, level.name), None)):
            return foreseen
        if len(moves) == 1:
            level = level._replace(depth=1)
        elif level.studied:
            book = (yield from loader.book(self._variant)) if use_book else None
            if book and (verdict := book.choose(position, rng, level.style)):
                return verdict
        elif _is_finishing(game):
            level = level._replace(nodes=max(level.nodes, _FINISHING_NODES), depth=99, whim=0, oversight=0, style=None)
        if level.whim:
            rng.shuffle(moves)
        bonuses = {move: rng.randint(0, level.whim) for move in moves}
        if level.style and len(moves) > 1:
            for move in moves:
                bonuses[move] += round(level.flair * level.style.likes(position, move))
                yield
        if rng.random() < level.oversight:
            model = yield from self._model(learned=False)
            careful = [move for move in moves if not _sees_danger(level, position, move)] or moves
            bonuses = {max(careful, key=lambda move: bonuses[move] - model.static(position.after(move))): 0}
        return (yield from self.think(request._replace(level=level), bonuses))

    def ponder(
        self, game: Game, level: Level, rng: random.Random, timer: Callable[[], Callable[[], bool]]
    ) -> Task[None]:
        """Find the answers to the player's likeliest moves, each in the time that a move may take."""
        self._foreseen.clear()
        guessing = Request(game, level._replace(nodes=_GUESSING_NODES, attentive=False), timer(), _GUESSES)
        best = yield from self.think(guessing, dict.fromkeys(game.position.legal_moves(), 0))
        for guess in best, *best.others:
            after = game.play(guess.line[0])
            if not after.outcome:
                self._foreseen[after, level.name] = yield from self.choose(Request(after, level, timer()), rng, True)

    def think(self, request: Request, bonuses: Mapping[Move, int]) -> Task[Verdict]:
        game, level = request.game, request.level
        model, tablebase = yield from self.load(game.position, level)
        tables_know = tablebase is not None and game.position.piece_count <= tablebase.max_pieces

        # What a stronger search has left in the table must not lend its strength to a weaker level.
        knowledge = model.evaluation, model.swing_by_sum, tablebase, tables_know
        purpose = level.name, request.playing, knowledge, game.ending_limit
        if purpose != self._purpose:
            self._purpose = purpose
            self._table.forget()

        if not (tablebase and tables_know):
            return (yield from self._search(request, model, bonuses, tablebase))
        if len(self._known) > _MOST_KNOWN:
            self._known = {}
        verdicts, moves = list[Verdict](), list(bonuses)
        while moves and len(verdicts) < request.lines:
            verdicts.append((yield from self._consult(request, model, moves, tablebase)))
            moves.remove(verdicts[-1].line[0])
        verdict = verdicts[0]._replace(others=tuple(verdicts[1:]), nodes=sum(each.nodes for each in verdicts))
        if request.on_depth:
            request.on_depth(verdict)
        return verdict

    def _search(
        self, request: Request, model: Model, bonuses: Mapping[Move, int], tablebase: Tablebase | None
    ) -> Task[Verdict]:
        game, level = request.game, request.level
        search = Search(game, model, self._table, tablebase, self._tuning, restless=request.playing)
        limit = Limit(level.nodes, level.depth, request.out_of_time, request.lines, level.attentive, level.stride)
        return Root(game, model, search, bonuses, limit).run(request.on_depth)

    def _consult(self, request: Request, model: Model, moves: list[Move], tablebase: Tablebase) -> Task[Verdict]:
        """A mate in sight is quicker than the tables' way, so there is a short search too.

        And where the count is against a win, a sacrifice may restart it in time, which the smaller tables can prove.
        """
        nodes = min(request.level.nodes, _ENDING_NODES) // (2 * request.lines)
        level = request.level._replace(nodes=nodes, attentive=False, stride=1)
        search = partial(self._search, request._replace(level=level, lines=1, on_depth=None), model)
        probed = yield from probe_root(tablebase, request.game, moves, self._known)
        verdict = yield from search(dict.fromkeys(probed.safe, 0), None if probed.proof else tablebase)
        if abs(verdict.score) > MATE_BOUND or (verdict.proof and not probed.proof):
            return verdict
        if verdict.move not in probed.moves and (probed.proof or probed.score):
            spent = verdict.nodes
            verdict = yield from search(dict.fromkeys(probed.moves, 0), None)
            verdict = verdict._replace(nodes=verdict.nodes + spent)
        if not probed.proof:
            return verdict
        line = yield from perfect_line(tablebase, request.game, verdict.line, self._known, request.out_of_time)
        return verdict._replace(score=probed.score, proof=probed.proof, line=line)

    def _model(self, learned: bool) -> Task[Model]:
        evaluation = (yield from loader.evaluation(self._variant)) if learned else None
        if (learned := evaluation is not None) not in self._models:
            self._models[learned] = yield from build_model(self._variant, evaluation or Handmade(self._variant))
        return self._models[learned]


def _sees_danger(level: Level, position: Position, move: Move) -> bool:
    """That the piece it moves can be taken. It misses a threat elsewhere, a piece left unguarded, and a long reply."""
    if level.rashness and level.style and level.style.likes(position, move) >= 1 - level.rashness:
        return False
    return any(reply.captured[0] == move.end for reply in position.after(move).chains()) and not move.captured


def _is_finishing(game: Game) -> bool:
    """Whether the side to move has all but won, or leads and gets nowhere. Even a low level then thinks harder."""
    own, enemy, kings = game.position.own, game.position.enemy, game.position.kings
    lead = own.bit_count() - enemy.bit_count() + ((own & kings).bit_count() - (enemy & kings).bit_count()) / 2
    return (lead >= 3 and enemy.bit_count() <= 2) or (lead >= 1 and game.quiet_plies >= 6)
