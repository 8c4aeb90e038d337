"""The player's own mistakes as exercises, and when each should come back."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from game.coach.review.grades import MoveReview
from game.coach.review.reasons import Cause
from game.coach.review.review import Review, saved_form
from game.i18n import N_
from game.rules import VARIANTS, Game, Side, read_fen, write_fen

_OTHER = N_("Slow positional slips")
_KINDS = {
    N_("Giving pieces away"): (Cause.LOSES_PIECES, Cause.LOSES_LATER),
    N_("Getting trapped"): (Cause.TRAPPED, Cause.NO_SAFE_MOVE),
    N_("Letting men crown"): (Cause.LETS_CROWN, Cause.RUNS_THROUGH, Cause.OPENS_BACK_ROW),
    N_("Missing chances"): (Cause.MISSES_PIECES, Cause.MISSES_CROWN, Cause.MISSES_WIN, Cause.MISSES_EXCHANGE),
    N_("Trades and endings"): (
        Cause.TRADES_BEHIND,
        Cause.STARTS_EXCHANGE,
        Cause.ALLOWS_EXCHANGE,
        Cause.GIVES_OPPOSITION,
        Cause.LOSES_GAME,
    ),
}
_AGAIN = (timedelta(minutes=10),)


class Mistake(NamedTuple):
    id: str
    review: Review  # of a game of that one move

    @property
    def move(self) -> MoveReview:
        return self.review.moves[0]

    @property
    def kind(self) -> str:
        """In English, for `_`."""
        reason = self.move.reason
        return next((title for title, causes in _KINDS.items() if reason and reason.cause in causes), _OTHER)


def documents_of(review: Review, side: Side) -> Iterator[tuple[str, dict[str, Any]]]:
    """With their ids. One position is one exercise, however often it went wrong."""
    for move in review.mistakes(side):
        position = review.game.positions[move.ply]
        name, fen = position.variant.name, write_fen(position)
        yield (
            f"{name}-{hashlib.sha256(fen.encode()).hexdigest()[:12]}",
            {"variant": name, "fen": fen, "review": saved_form([move])},
        )


def read_mistake(mistake_id: str, document: dict[str, Any]) -> Mistake:
    """Raises `ValueError` for a damaged one."""
    try:
        position = read_fen(VARIANTS[document["variant"]], document["fen"])
        review = Review(Game(position, [document["review"]["moves"][0][0]]), document["review"])
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError("not a mistake") from error
    if not review.done:
        raise ValueError("its review is damaged")
    return Mistake(mistake_id, review)


def due_at(tries: Sequence[tuple[int, bool]]) -> float:
    """In seconds since 1970, by FSRS, after tries at those times that were right or wrong."""
    from fsrs.card import Card
    from fsrs.rating import Rating
    from fsrs.scheduler import Scheduler

    scheduler = Scheduler(learning_steps=_AGAIN, relearning_steps=_AGAIN, enable_fuzzing=False)
    card = Card(0, due=datetime.fromtimestamp(0, UTC))
    for time, right in sorted(tries):
        card = scheduler.review_card(card, Rating.Good if right else Rating.Again, datetime.fromtimestamp(time, UTC))[0]
    return float(card.due.timestamp())
