"""What the screens that grade moves share."""

from game.coach.mistakes import documents_of
from game.coach.review.grades import Grade, MoveReview
from game.coach.review.review import Review
from game.i18n import _
from game.rules import Game, Variant
from game.tasks import Task
from game.ui import words
from game.ui.board.diagram import Diagram
from game.ui.graphics.style import ACCENT, BAD, GOOD
from game.ui.shell.stage import Stage

GRADE_COLOURS = {Grade.BEST: GOOD, Grade.INACCURACY: ACCENT, Grade.MISTAKE: "#ffb870", Grade.BLUNDER: BAD}


class Grading:
    """A review that is kept with its game. The player's own mistakes in it become exercises."""

    def __init__(self, stage: Stage, game: Game, game_id: str | None) -> None:
        self._stage, self._game_id = stage, game_id
        self.review = Review(game, stage.profile.review(game_id) if game_id else stage.last_review.get(game))
        self._saved = len(self.review.moves)
        self._rough = False  # graded without the learned evaluation, and so not worth keeping

    def run(self) -> Task[None]:
        fetcher, variant = self._stage.fetcher, self.review.game.variant
        if not self.review.done:
            yield from fetcher.wait(variant)
            self._rough |= fetcher.lacks(variant)
            yield from self.review.run()
        self.save()

    def save(self) -> None:
        review, profile = self.review, self._stage.profile
        if self._rough:
            return
        if len(review.moves) != self._saved and self._game_id:
            profile.save_review(self._game_id, review.to_json())
        elif not self._game_id:
            self._stage.last_review = {review.game: review.to_json()}
        self._saved, entry = len(review.moves), profile.entry(self._game_id) if self._game_id else None
        if review.done and entry and entry.human is not None:
            for mistake_id, document in documents_of(review, entry.human):
                profile.training.keep_mistake(mistake_id, document)


def show_fault(board: Diagram, graded: MoveReview, *, with_best: bool) -> None:
    """On the position before it, with the names of the squares that the words use."""
    board.fault, board.arrows = graded.move, [graded.best] * with_best
    board.named = {square for move in (graded.move, *board.arrows) for square in (move.start, move.end)}


def why_not(tried: MoveReview, variant: Variant, stage: Stage) -> str:
    return tried.sentence(words.side_names(variant, stage.settings)) or _("There is a better move.")
