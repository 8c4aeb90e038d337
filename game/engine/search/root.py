"""The root of the search: iterative deepening, with aspiration windows."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from game.engine.evaluation.accumulator import Model
from game.engine.search.pvs import MAX_PLY, Search, Spent
from game.engine.verdict import INFINITY, MATE, PROVEN, Proof, Verdict
from game.rules import Game, Move, Position
from game.rules.fast.moves import CAPTURE, KING_STEP, MAN_STEP, FastMove
from game.tasks import Task

_MAX_DEPTH = 60


class Root:
    """Searches some moves of a game's position, each with a bonus that sways the choice but not the score given."""

    def __init__(self, game: Game, model: Model, search: Search, bonuses: Mapping[Move, int]) -> None:
        self._position, self._model, self._search, self._bonuses = game.position, model, search, bonuses
        self._moves = list(bonuses)  # best first
        self._score, self._depth, self._line = 0, 0, tuple[FastMove, ...]()

    def run(
        self, nodes: int, out_of_time: Callable[[], bool], max_depth: int, on_depth: Callable[[Verdict], None] | None
    ) -> Task[Verdict]:
        """The first pass always finishes, so that every move has been looked at."""
        with suppress(Spent):
            for depth in range(1, min(max_depth, _MAX_DEPTH) + 1):
                yield from self._aspire(depth)
                self._search.max_nodes, self._search.out_of_time = nodes, out_of_time
                if on_depth:
                    on_depth((yield from self._verdict()))
                # Reductions can hide a shorter mate until the search is well past this one.
                if self._search.nodes >= nodes or 2 * (MATE - abs(self._score)) <= depth + 1:
                    break
        return (yield from self._verdict())

    def _aspire(self, depth: int) -> Task[None]:
        expected = self._score + self._bonuses[self._moves[0]]
        width = (depth > 2 and abs(self._score) < PROVEN and self._search.tuning.window) or 2 * INFINITY
        alpha, beta = max(-INFINITY, expected - width), min(INFINITY, expected + width)
        while not alpha < (score := (yield from self._try_moves(depth, alpha, beta))) < beta:
            width *= 3
            if score <= alpha:
                alpha = max(-INFINITY, score - width)
            else:
                beta = min(INFINITY, score + width)

    def _try_moves(self, depth: int, alpha: int, beta: int) -> Task[int]:
        best = -INFINITY
        for place, move in enumerate(self._moves[:]):
            ceiling = alpha + 1 if place else beta
            value, score = yield from self._try(move, depth, alpha, ceiling)
            if ceiling <= value < beta:
                value, score = yield from self._try(move, depth, alpha, beta)
            best = max(best, value)
            if value > alpha:
                # A move that fails high has no line of its own yet. The one from the last pass is better than none.
                if value < beta or place:
                    self._line = self._search.frame.line
                alpha, self._score, self._depth = value, score, depth
                self._moves.insert(0, self._moves.pop(place))
                if value >= beta:
                    break
        return best

    def _try(self, move: Move, depth: int, alpha: int, beta: int) -> Task[tuple[int, int]]:
        """A move's score with its bonus, and without. No bonus is allowed to slow a proven win."""
        search, position = self._search, self._position
        search.pause()
        yield
        after, bonus = position.after(move), self._bonuses[move]
        progress = CAPTURE if move.captured else KING_STEP if position.is_king(move.start) else MAN_STEP
        waited = 0 if progress > search.reversible else search.quiet + 1
        low, high = (edge - bonus if abs(edge) < PROVEN else edge for edge in (alpha, beta))
        board = after.own, after.enemy, after.kings, self._model.accumulator(after), waited
        search.frame.line = ()
        reply = search.visit(search.frame, *board, depth - 1, -high, -low)
        score = -reply if isinstance(reply, int) else -(yield from reply)
        return score + bonus if abs(score) < PROVEN else score, score

    def _verdict(self) -> Task[Verdict]:
        line, position = [self._moves[0]], self._position.after(self._moves[0])
        rest = iter(self._line)
        while len(line) < MAX_PLY and (move := _next_move(position, next(rest, None))):
            line.append(move)
            position = position.after(move)
            yield
        proof = None if abs(self._score) <= PROVEN else Proof.WIN if self._score > 0 else Proof.LOSS
        return Verdict(line[0], self._score, tuple(line), self._depth, self._search.nodes, proof)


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
