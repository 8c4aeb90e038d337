"""The root of the search: iterative deepening, with aspiration windows."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from game.engine.evaluation.accumulator import Model
from game.engine.search.pvs import MAX_PLY, Search, Spent
from game.engine.search.tuning import STRIDE_FROM
from game.engine.verdict import INFINITY, MATE, PROVEN, Proof, Verdict
from game.rules import Game, Move, Position
from game.rules.fast.moves import CAPTURE, KING_STEP, MAN_STEP, FastMove
from game.tasks import Task

_MAX_DEPTH = 60
_OBVIOUS = 45  # points by which every other move must fall short
_GLANCE = 12  # that is asked once, when the nodes used are this many times too few


class Limit(NamedTuple):
    nodes: int
    depth: int
    out_of_time: Callable[[], bool]
    lines: int = 1  # how many of the best moves get a score and a line of their own
    until_obvious: bool = False
    stride: int = 1

    @property
    def depths(self) -> list[int]:
        """Of the passes. One more ply adds so few nodes that most of such a pass only repeats the one before."""
        last = min(self.depth, _MAX_DEPTH)
        return [*range(1, min(last, STRIDE_FROM)), *range(STRIDE_FROM, last, self.stride), last]


class _Candidate:
    """A move, with what was last proved of it."""

    def __init__(self, move: Move, bonus: int) -> None:
        self.move, self.bonus = move, bonus
        self.score = self.depth = 0
        self.line: tuple[FastMove, ...] = ()
        self.board: tuple[int, int, int, int, int] | None = None  # after the move, as `Search.visit` takes it


class Root:
    """Searches some moves of a game's position, each with a bonus that sways the choice but not the score given."""

    def __init__(self, game: Game, model: Model, search: Search, bonuses: Mapping[Move, int], limit: Limit) -> None:
        self._position, self._model, self._search, self._limit = game.position, model, search, limit
        self._candidates = [_Candidate(*each) for each in bonuses.items()]  # best first
        self._lines = min(limit.lines, len(bonuses))

    def run(self, on_depth: Callable[[Verdict], None] | None) -> Task[Verdict]:
        """Only time can stop the first pass, so that however few the nodes, every move has been looked at."""
        search, limit = self._search, self._limit
        search.out_of_time, may_be_obvious = limit.out_of_time, limit.until_obvious
        with suppress(Spent):
            for depth in limit.depths:
                for rank in range(self._lines):
                    yield from self._aspire(depth, rank)
                search.max_nodes = limit.nodes
                if on_depth:
                    on_depth((yield from self._verdict()))
                # Reductions can hide a shorter mate until the search is well past this one.
                mates = (2 * (MATE - abs(each.score)) <= depth + 1 for each in self._candidates[: self._lines])
                if search.nodes >= limit.nodes or all(mates):
                    break
                if may_be_obvious and search.nodes * _GLANCE >= limit.nodes:
                    may_be_obvious = False
                    if (yield from self._is_obvious(depth)):
                        break
        return (yield from self._verdict())

    def _is_obvious(self, depth: int) -> Task[bool]:
        best, *others = self._candidates
        bar = min(best.score, PROVEN - 1) - _OBVIOUS
        if best.score < -_OBVIOUS:  # in trouble, a deeper look may change everything
            return False
        for other in others:
            if (yield from self._try(other, depth, bar - 1, bar))[0] >= bar:
                return False
        return True

    def _aspire(self, depth: int, rank: int) -> Task[None]:
        """Find the move of this rank, among those not ranked above it."""
        leader = self._candidates[rank]
        expected = leader.score + leader.bonus
        width = (depth > 2 and abs(leader.score) < PROVEN and self._search.window) or 2 * INFINITY
        alpha, beta = max(-INFINITY, expected - width), min(INFINITY, expected + width)
        while not alpha < (score := (yield from self._try_moves(depth, rank, alpha, beta))) < beta:
            width *= 3
            if score <= alpha:
                alpha = max(-INFINITY, score - width)
            else:
                beta = min(INFINITY, score + width)

    def _try_moves(self, depth: int, rank: int, alpha: int, beta: int) -> Task[int]:
        best = -INFINITY
        for place, candidate in enumerate(self._candidates[rank:]):
            ceiling = alpha + 1 if place else beta
            value, score = yield from self._try(candidate, depth, alpha, ceiling)
            if ceiling <= value < beta:
                value, score = yield from self._try(candidate, depth, alpha, beta)
            best = max(best, value)
            if value > alpha:
                # A move that fails high has no line of its own yet. The one from the last pass is better than none.
                if value < beta or place:
                    candidate.line = self._search.frame.line
                alpha, candidate.score, candidate.depth = value, score, depth
                self._candidates.insert(rank, self._candidates.pop(rank + place))
                if value >= beta:
                    break
        return best

    def _try(self, candidate: _Candidate, depth: int, alpha: int, beta: int) -> Task[tuple[int, int]]:
        """A move's score with its bonus, and without. No bonus is allowed to slow a proven win."""
        search, bonus = self._search, candidate.bonus
        search.pause()
        yield
        candidate.board = candidate.board or self._board_after(candidate.move)
        low, high = (edge - bonus if abs(edge) < PROVEN else edge for edge in (alpha, beta))
        search.frame.line = ()
        reply = search.visit(search.frame, *candidate.board, depth - 1, -high, -low)
        score = -reply if isinstance(reply, int) else -(yield from reply)
        return score + bonus if abs(score) < PROVEN else score, score

    def _board_after(self, move: Move) -> tuple[int, int, int, int, int]:
        after = self._position.after(move)
        progress = CAPTURE if move.captured else KING_STEP if self._position.is_king(move.start) else MAN_STEP
        waited = 0 if progress > self._search.reversible else self._search.quiet + 1
        return after.own, after.enemy, after.kings, self._model.accumulator(after) + self._search.salt, waited

    def _verdict(self) -> Task[Verdict]:
        verdicts = []
        for rank, candidate in enumerate(self._candidates[: self._lines]):
            if candidate.depth or not rank:
                verdicts.append((yield from self._verdict_on(candidate)))
        best, *others = verdicts
        return best._replace(others=tuple(sorted(others, key=lambda other: -other.score)))

    def _verdict_on(self, candidate: _Candidate) -> Task[Verdict]:
        line, position, score = [candidate.move], self._position.after(candidate.move), candidate.score
        rest = iter(candidate.line)
        while len(line) < MAX_PLY and (move := _next_move(position, next(rest, None))):
            line.append(move)
            position = position.after(move)
            yield
        proof = None if abs(score) <= PROVEN else Proof.WIN if score > 0 else Proof.LOSS
        return Verdict(line[0], score, tuple(line), candidate.depth, self._search.nodes, proof)


def _next_move(position: Position, planned: FastMove | None) -> Move | None:
    """The planned move with its path. Past the plan, a line goes on while a capture is forced."""
    moves = position.legal_moves()
    if not planned:
        return moves[0] if len(moves) == 1 and moves[0].captured else None
    for move in moves:
        after = position.after(move)
        if after.own == position.enemy ^ planned.taken and after.enemy == position.own ^ planned.own:
            return move
    return None
