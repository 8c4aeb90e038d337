"""Alpha-beta search of one position to one depth."""

from collections.abc import Callable
from time import perf_counter

from game.engine.transposition import EXACT, KEY_MASK, LOWER, SLOT_MASK, UPPER, Table
from game.engine.verdict import INFINITY, MATE, PROVEN
from game.rules.fast import FastMove, FastRules
from game.tasks import Task

Evaluate = Callable[[int, int, int, int, int], int]

MAX_PLY = 120
_SLICE = 200  # nodes between yields


class Spent(Exception):  # noqa: N818  not an error
    """The nodes or the time have run out."""


class Search:
    def __init__(self, rules: FastRules, evaluate: Evaluate, table: Table, seen: set[int]) -> None:
        self.captures, self.steps = rules.captures, rules.steps
        self.evaluate, self.table, self.seen = evaluate, table, seen
        self.limit = 2 * rules.variant.no_progress_moves
        self.nodes = self.pause_at = 0
        self.max_nodes = self.deadline = float("inf")
        self.lines: list[tuple[FastMove, ...]] = [()] * (MAX_PLY + 2)

    def search(
        self,
        own: int,
        enemy: int,
        kings: int,
        side: int,
        tally: int,
        quiet: int,
        ply: int,
        depth: int,
        alpha: int,
        beta: int,
    ) -> Task[int]:
        self.nodes += 1
        if self.nodes >= self.pause_at:
            if self.nodes >= self.max_nodes or perf_counter() >= self.deadline:
                raise Spent
            self.pause_at = self.nodes + _SLICE
            yield
        self.lines[ply] = ()
        captures = self.captures[side](own, enemy, kings)
        moves = captures or self.steps[side](own, enemy, kings)
        if not moves:
            return ply - MATE
        key = tally & KEY_MASK
        if quiet >= self.limit or key ^ side in self.seen:
            return 0
        if (depth <= 0 and not captures) or ply >= MAX_PLY:
            return self.evaluate(tally, own, enemy, kings, side)
        table, slot = self.table, key & SLOT_MASK ^ side
        ordered = list(moves)
        if table.keys[slot] == key and table.moves[slot] < len(moves):
            score, bound = table.scores[slot], table.bounds[slot]
            usable = table.depths[slot] >= depth and table.counts[slot] == quiet and abs(score) < PROVEN
            if usable and ((bound & LOWER and score >= beta) or (bound & UPPER and score <= alpha)):
                return score
            ordered.insert(0, ordered.pop(table.moves[slot]))
        self.seen.add(key ^ side)
        best, best_move, bound = -INFINITY, ordered[0], UPPER
        for move in ordered:
            score = -(
                yield from self.search(
                    enemy ^ move.taken,
                    own ^ move.own,
                    kings ^ move.kings,
                    1 - side,
                    tally + move.tally,
                    0 if move.progress else quiet + 1,
                    ply + 1,
                    depth - 1,
                    -beta,
                    -alpha,
                )
            )
            if score > best:
                best, best_move = score, move
                if score >= beta:
                    bound = LOWER
                    break
                if score > alpha:
                    alpha, bound = score, EXACT
                    self.lines[ply] = (move, *self.lines[ply + 1])
        self.seen.remove(key ^ side)
        if depth > 0:
            table.keys[slot], table.scores[slot], table.bounds[slot] = key, best, bound if best else 0
            table.depths[slot], table.moves[slot], table.counts[slot] = depth, moves.index(best_move), quiet
        return best
