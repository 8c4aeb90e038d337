"""One sitting at a puzzle."""

from game.coach.exercise import Exercise
from game.coach.puzzles.collection import Puzzle
from game.coach.review.reasons import settled, tallies
from game.engine import Engine
from game.rules import Game
from game.rules.tree import Study
from game.tasks import Task

_REFUTATION_NODES, _REFUTATION_MS = 30_000, 700
_REFUTATION_PLIES = 5


class Attempt(Exercise):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(Study(Game(puzzle.position, puzzle.solution)))

    def refute(self) -> Task[None]:
        """Answer the wrong move on the board: up to the end of the first exchange if one comes soon, else once."""
        game = self.cursor.game
        verdict = yield from Engine(game.variant).analyse(game, nodes=_REFUTATION_NODES, ms=_REFUTATION_MS)
        line = settled(game.position, verdict.line, _REFUTATION_PLIES)
        exchanged = (tally.plies for tally in tallies(game.position, line) if tally.taken or tally.lost)
        self.cursor.try_line(line[: next(exchanged, 0)] or settled(game.position, line, 1))
        self.cursor.go(len(self.cursor.line.moves))
