"""A fixed opponent to measure progress by: plain alpha-beta, with iterative deepening, a transposition table,
captures followed to the end, the draw rules and the hand-written evaluation."""

from contextlib import suppress
from time import process_time

from game.engine.evaluation.accumulator import KEY_MASK, SCORE_SHIFT, build_model
from game.engine.evaluation.handmade import Handmade
from game.engine.search.transposition import EXACT, LOWER, UPPER
from game.engine.verdict import INFINITY, MATE, PROVEN
from game.rules import Game, Move, Variant
from game.rules.fast.moves import FastMove
from game.tasks import finish


class Baseline:
    """A player that thinks for so many milliseconds of processor time."""

    def __init__(self, variant: Variant, ms: float) -> None:
        model = finish(build_model(variant, Handmade(variant)))
        self._rules, self._acc, self._evaluate = model.rules, model.accumulator, model.evaluation.evaluate
        self._limit = 2 * variant.no_progress_moves
        self._ms = ms
        self._table: dict[int, tuple[int, int, int, int, FastMove]] = {}
        self._seen: set[int] = set()
        self._nodes, self._deadline = 0, 0.0

    def __call__(self, game: Game) -> Move:
        self._deadline = process_time() + self._ms / 1000
        if len(self._table) > 100_000:
            self._table.clear()
        acc = self._acc
        self._seen = {2 * (acc(each) & KEY_MASK) + each.turn for each in game.positions[-1 - game.quiet_plies :]}
        children = [game.play(move) for move in game.position.legal_moves()]
        with suppress(TimeoutError):
            for depth in range(99):
                best = -INFINITY
                for child in list(children):
                    after = child.position
                    board = after.own, after.enemy, after.kings, int(after.turn), acc(after)
                    if (score := -self._search(*board, child.quiet_plies, 1, depth, -INFINITY, -best)) > best:
                        best = score
                        children.sort(key=lambda other: other is not child)
                if MATE - abs(best) <= depth:
                    break
        return children[0].moves[-1]

    def _search(
        self, own: int, enemy: int, kings: int, side: int, acc: int, quiet: int, ply: int, depth: int,
        alpha: int, beta: int,
    ) -> int:  # fmt: skip
        self._nodes += 1
        if not self._nodes & 127 and process_time() > self._deadline:
            raise TimeoutError
        captures = self._rules.captures[side](own, enemy, kings)
        moves = captures or self._rules.steps[side](own, enemy, kings)
        if not moves:
            return ply - MATE
        key = 2 * (acc & KEY_MASK) + side
        if quiet >= self._limit or key in self._seen:
            return 0
        if depth <= 0 and not captures:
            return self._evaluate(acc, own, enemy, kings, side, (own | enemy).bit_count()) >> SCORE_SHIFT
        if entry := self._table.get(key):
            score, bound, known_depth, known_quiet, hint = entry
            usable = known_depth >= depth and known_quiet == quiet and 0 < abs(score) < PROVEN
            if usable and ((bound & LOWER and score >= beta) or (bound & UPPER and score <= alpha)):
                return score
            moves = sorted(moves, key=lambda move: move is not hint)
        self._seen.add(key)
        best, best_move, bound = -INFINITY, moves[0], UPPER
        for move in moves:
            score = -self._search(
                enemy ^ move.taken, own ^ move.own, kings ^ move.kings, 1 - side, acc + move.delta,
                0 if move.progress else quiet + 1, ply + 1, depth - 1, -beta, -alpha,
            )  # fmt: skip
            if score > best:
                best, best_move = score, move
                if score >= beta:
                    bound = LOWER
                    break
                if score > alpha:
                    alpha, bound = score, EXACT
        self._seen.remove(key)
        if depth > 0:
            self._table[key] = best, bound, depth, quiet, best_move
        return best
