"""Iterative deepening: from a game to a verdict."""

from collections.abc import Callable, Mapping
from time import perf_counter

from game.engine.handmade import Handmade
from game.engine.search import Search, Spent
from game.engine.transposition import KEY_MASK, Table, with_keys
from game.engine.verdict import INFINITY, MATE, PROVEN, Proof, Verdict
from game.rules import Game, Move, Position, Variant
from game.rules.fast import FastMove, FastRules
from game.tasks import Task


class Thinker:
    def __init__(self, variant: Variant) -> None:
        self.evaluation = Handmade(variant)
        self.rules = FastRules(variant, with_keys(self.evaluation.values))
        self.table = Table()

    def think(
        self,
        game: Game,
        bonuses: Mapping[Move, int],
        nodes: float,
        deadline: float,
        max_depth: int,
        on_depth: Callable[[Verdict], None] | None = None,
    ) -> Task[Verdict]:
        recent = game.positions[-1 - game.quiet_plies :]
        seen = {self.rules.tally(position) & KEY_MASK ^ position.turn for position in recent}
        search = Search(self.rules, self.evaluation.evaluate, self.table, seen)
        moves = list(bonuses)
        children = {move: game.play(move) for move in moves}
        verdict = Verdict(moves[0], 0, (moves[0],))
        try:
            for depth in range(1, max_depth + 1):
                best = -INFINITY
                for move in list(moves):
                    child, bonus = children[move].position, bonuses[move]
                    score = -(
                        yield from search.search(
                            child.own,
                            child.enemy,
                            child.kings,
                            int(child.turn),
                            self.rules.tally(child),
                            children[move].quiet_plies,
                            1,
                            depth - 1,
                            -INFINITY,
                            bonus - best,
                        )
                    )
                    if score + bonus > best:
                        best = score + bonus
                        moves.insert(0, moves.pop(moves.index(move)))
                        proof = None if abs(score) < PROVEN else Proof.WIN if score > 0 else Proof.LOSS
                        verdict = Verdict(
                            move, score, (move, *_spell(child, search.lines[1])), depth, search.nodes, proof
                        )
                search.max_nodes, search.deadline = nodes, deadline
                if on_depth:
                    on_depth(verdict)
                if MATE - abs(verdict.score) <= depth or perf_counter() > deadline:
                    break
        except Spent:
            pass
        return verdict._replace(nodes=search.nodes)


def _spell(position: Position, line: tuple[FastMove, ...]) -> list[Move]:
    moves = []
    for fast in line:
        wanted = position.enemy ^ fast.taken, position.own ^ fast.own
        for move in position.legal_moves():
            after = position.after(move)
            if (after.own, after.enemy) == wanted:
                break
        moves.append(move)
        position = after
    return moves
