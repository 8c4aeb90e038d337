"""The answers to wrong first moves, in every puzzle. `tools.coach.verify` checks that those moves do not win."""

from collections.abc import Iterator

from game.coach.puzzles.collection import puzzles
from game.rules import VARIANTS
from tools.bench import Figure
from tools.coach.answers import ends_ahead, tempts, wrong_moves
from tools.coach.judge import Judge


def measure() -> Iterator[Figure]:
    for variant in VARIANTS.values():
        judge = Judge(variant)
        wrong = [(each, move) for each in puzzles(variant) for move in wrong_moves(each)]
        tempting = [(puzzle, move) for puzzle, move in wrong if tempts(judge, puzzle, move)]
        ahead = [f"{puzzle.fen} {move}" for puzzle, move in tempting if ends_ahead(puzzle, move)]
        measured = "; ".join([f"{len(ahead)} of the {len(tempting)} that could, among {len(wrong)}", *ahead])
        yield Figure(f"Answers that leave the solver ahead, {variant.name}", measured, "none", not ahead)
