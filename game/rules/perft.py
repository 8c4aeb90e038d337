"""Counting move paths, the standard check of a move generator."""

from game.rules.fast.generator import FastRules, MoveFinder
from game.rules.position import Position


def perft(position: Position, depth: int, *, merged: bool = False) -> int:
    """How many sequences of exactly `depth` plies can be played from here. The draw rules do not apply.

    If `merged`, routes that share their ends and their victims count once.
    """
    if depth < 0:
        raise ValueError(f"the depth must be 0 or more, not {depth}")
    rules = FastRules(position.variant)
    captures, steps = [*map(_once, rules.captures)] if merged else rules.captures, rules.steps

    def count(own: int, enemy: int, kings: int, side: int, depth: int) -> int:
        moves = captures[side](own, enemy, kings) or steps[side](own, enemy, kings)
        if depth == 1:
            return len(moves)
        total, reply_captures, reply_steps = 0, captures[1 - side], steps[1 - side]
        for move in moves:
            left = enemy ^ move.taken if move.taken else enemy
            moved, crowned = own ^ move.own, kings ^ move.kings if move.kings else kings
            if depth == 2:  # most of the work is here, so it is spared a call
                total += len(reply_captures(left, moved, crowned) or reply_steps(left, moved, crowned))
            else:
                total += count(left, moved, crowned, 1 - side, depth - 1)
        return total

    return count(position.own, position.enemy, position.kings, int(position.turn), depth) if depth else 1


def _once(find: MoveFinder) -> MoveFinder:
    return lambda *board: [*{(move.own, move.taken, move.kings): move for move in find(*board)}.values()]
