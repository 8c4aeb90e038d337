"""Why a move was bad, said only when the lines on show bear it out."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from game.i18n import _, ngettext
from game.rules import Move, Position

_AT_ONCE = 6  # plies
_SOON = 10  # plies; what happens later than this is not plainly the move's doing


class Cause(Enum):
    LOSES_PIECES = "pieces"
    LETS_CROWN = "crown"
    LOSES_GAME = "lost"
    MISSES_PIECES = "missed-pieces"
    MISSES_WIN = "missed-win"


class Reason(NamedTuple):
    cause: Cause
    more: int = 0  # in an exchange, the pieces that its winner takes
    fewer: int = 0  # and those that its loser takes

    def sentence(self, opponent: str) -> str:
        cause, more, fewer = self
        if cause is Cause.LETS_CROWN:
            text = _("This lets {side} crown.")
        elif cause is Cause.LOSES_GAME:
            text = _("After this, {side} can force a win.")
        elif cause is Cause.MISSES_WIN:
            text = _("This lets a forced win slip.")
        elif cause is Cause.MISSES_PIECES and (more, fewer) == (2, 1):
            text = _("This misses a two-for-one.")
        elif cause is Cause.MISSES_PIECES:
            text = ngettext(
                "This misses a way to win a piece.", "This misses a way to win {count} pieces.", more - fewer
            )
        elif (more, fewer) == (2, 1):
            text = _("This allows a two-for-one.")
        elif fewer:
            text = _("This lets {side} take {more} pieces for {fewer}.")
        else:
            text = ngettext("This loses a piece.", "This loses {count} pieces.", more)
        return text.format(side=opponent, more=more, fewer=fewer, count=more - fewer)


class Tally(NamedTuple):
    """A line at a point where no capture is pending, seen by the side that begins it."""

    plies: int
    taken: int
    lost: int
    kings: int  # more than at the start
    enemy_kings: int

    @property
    def gain(self) -> int:
        return self.taken - self.lost


def tallies(start: Position, line: Sequence[Move]) -> list[Tally]:
    """The start, and then every calm point. A count in the middle of an exchange would mean nothing."""
    found, position = [Tally(0, 0, 0, 0, 0)], start
    for plies, move in enumerate(line, 1):
        position = position.after(move)
        if not any(reply.captured for reply in position.legal_moves()):
            own, enemy = (position.enemy, position.own) if plies % 2 else (position.own, position.enemy)
            taken, lost = start.enemy.bit_count() - enemy.bit_count(), start.own.bit_count() - own.bit_count()
            kings = (own & position.kings).bit_count() - (start.own & start.kings).bit_count()
            enemy_kings = (enemy & position.kings).bit_count() - (start.enemy & start.kings).bit_count()
            found.append(Tally(plies, taken, lost, kings, enemy_kings))
    return found


def settled(start: Position, line: Sequence[Move], longest: int) -> tuple[Move, ...]:
    """A line of about this length at most, which goes on for as long as its captures are forced."""
    moves, position = list[Move](), start
    while True:
        legal = position.legal_moves()
        capturing = bool(legal and legal[0].captured)
        if len(moves) < len(line) and (capturing or len(moves) < longest):
            moves.append(line[len(moves)])
        elif capturing and len(legal) == 1:
            moves.append(legal[0])
        else:
            return tuple(moves)
        position = position.after(moves[-1])


def explain(start: Position, played: Sequence[Move], best: Sequence[Move], *, lost: bool, won: bool) -> Reason | None:
    """Compare two lines from one position. `lost`: only the played one is a proven loss; `won`: only the best a win."""
    actual, better = tallies(start, played), tallies(start, best)
    end, better_end = actual[-1], better[-1]
    if end.plies and better_end.plies:
        if end.gain < min(0, better_end.gain) and (exchange := _exchange(actual)):
            return Reason(Cause.LOSES_PIECES, *exchange)
        if better_end.gain > max(0, end.gain) and (exchange := _exchange(better)):
            return Reason(Cause.MISSES_PIECES, *exchange)
        crowned = next((tally.plies for tally in actual if tally.enemy_kings > 0), _SOON + 1)
        prevented = better_end.plies >= crowned and all(tally.enemy_kings <= 0 for tally in better)
        if crowned <= _SOON and prevented and end.enemy_kings > 0:
            return Reason(Cause.LETS_CROWN)
    return Reason(Cause.LOSES_GAME) if lost else Reason(Cause.MISSES_WIN) if won else None


def _exchange(line: list[Tally]) -> tuple[int, int] | None:
    """What the winner takes and gives between the last level point and the gain that lasts to the end of the line."""
    end = line[-1]
    first = len(line) - 1
    while line[first - 1].gain * end.gain > 0:
        first -= 1
    gained, level = line[first], next(tally for tally in line[first::-1] if not tally.gain)
    # A line's last moves are its least sure, so a late gain must be seen to stand.
    sure = gained.plies <= _AT_ONCE or gained.plies + 2 <= end.plies
    if not sure or gained.plies > _SOON or any(abs(later.gain) < abs(gained.gain) for later in line[first:]):
        return None
    fewer, more = sorted((gained.taken - level.taken, gained.lost - level.lost))
    return more, fewer
