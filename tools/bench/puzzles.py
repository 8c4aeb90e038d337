"""The answers to wrong first moves, in every puzzle. `tools.coach.verify` checks that those moves do not win.

A quick compiled search finds the moves after which the solver is ahead for a while. The game's own answer is then
checked for each of those.
"""

from collections.abc import Iterator

from game.coach.puzzles.attempt import Attempt
from game.coach.puzzles.collection import Puzzle, puzzles
from game.coach.review.lines import tallies
from game.rules import VARIANTS, Game, Move
from game.tasks import finish
from tools.bench import Figure
from tools.coach.judge import Judge

_NODES, _PLIES = 2_000, 6


def _tempts(judge: Judge, puzzle: Puzzle, move: Move) -> bool:
    game = judge.play_on(Game(puzzle.position, [move]), _NODES, _PLIES)
    return any(tally.gain > 0 for tally in tallies(game.start, game.moves))


def _ends_ahead(puzzle: Puzzle, move: Move) -> bool:
    """With more pieces than the defender. To win back what it lacked at the start is no lead."""
    attempt, start = Attempt(puzzle), puzzle.position
    attempt.play(move)
    finish(attempt.refute())
    return start.own.bit_count() + tallies(start, attempt.cursor.game.moves)[-1].gain > start.enemy.bit_count()


def measure() -> Iterator[Figure]:
    for variant in VARIANTS.values():
        judge = Judge(variant)
        wrong = [
            (each, move) for each in puzzles(variant) for move in each.position.legal_moves() if move != each.moves[0]
        ]
        tempting = [(puzzle, move) for puzzle, move in wrong if _tempts(judge, puzzle, move)]
        ahead = [f"{puzzle.fen} {move}" for puzzle, move in tempting if _ends_ahead(puzzle, move)]
        measured = "; ".join([f"{len(ahead)} of the {len(tempting)} that could, among {len(wrong)}", *ahead])
        yield Figure(f"Answers that leave the solver ahead, {variant.name}", measured, "none", not ahead)
