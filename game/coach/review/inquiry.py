"""Finding the reason for a mistake whose cost does not show at once."""

from game.coach.review.grades import MoveReview
from game.coach.review.lines import followed, lasting, settled, tallies
from game.coach.review.reasons import AT_ONCE, Cause, Reason, explain
from game.coach.review.slow_reasons import diagnose
from game.engine import Engine
from game.rules import Game, Position
from game.tasks import Task

_FURTHEST = 36  # plies
_CLOSER = 8_000  # nodes for each stretch of a line that is followed again
_BARE = Cause.LOSES_GAME, Cause.MISSES_WIN  # true, but they do not say how


def is_plain(start: Position, found: MoveReview) -> bool:
    """Whether the first search has said enough. A piece that it sees lost late in its line is often not."""
    if not found.reason or found.reason.cause in _BARE:
        return False
    loss = lasting(tallies(start, (found.move, *found.refutation)), -1)
    return found.reason.cause is not Cause.LOSES_PIECES or not loss or loss.plies < AT_ONCE


def inquire(
    engine: Engine, game: Game, found: MoveReview, *, lost: bool, worse: bool, richer: bool
) -> Task[MoveReview]:
    """Follow both lines until the point shows. One that does not come at once must show again under a closer look.

    In a game that is proven `lost`, any defence is as good as another, so a line shows only what happens at once.
    """
    start, played = game.position, (found.move, *found.refutation)
    sequel = yield from followed(engine, game, played, [-1], _FURTHEST)
    line = yield from followed(engine, game, found.line, [1])
    if lost:
        reason = diagnose(start, settled(start, sequel, AT_ONCE), line, worse=worse, richer=False)
        known = reason if reason and reason.cause is not Cause.MISSES_CROWN else Reason(Cause.LOSES_GAME)
        return found._replace(line=line, refutation=sequel[1:], reason=known)

    def read() -> Reason | None:
        plain = explain(start, sequel, line, lost=False, won=False, richer=richer)
        return plain or diagnose(start, sequel, line, worse=worse, richer=richer)

    if (reason := read()) and (loss := lasting(tallies(start, sequel), -1)) and loss.plies > AT_ONCE:
        sequel = yield from followed(engine, game, played, [-1], _FURTHEST, _CLOSER)
        reason = read()
    if reason:
        return found._replace(line=line, refutation=sequel[1:], reason=reason)
    return found if found.reason and found.reason.cause in _BARE else found._replace(reason=None)
