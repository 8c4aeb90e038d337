"""What the two seats have done, and how the game stands after it.

Each seat only ever adds to its own list of deeds. Both put the two lists in one order and referee them alike, passing
over what the rules do not allow. So once they hold the same lists they agree, even about deeds that crossed on the way.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from game.i18n import N_
from game.play.match import Match
from game.rules import RulesError, Side

MOST_DEEDS = 1_200  # of one seat in one game
PHRASES = (
    N_("Hello!"),
    N_("Good luck!"),
    N_("Nice move!"),
    N_("Oops!"),
    N_("One moment, please."),
    N_("Thanks!"),
    N_("Well played!"),
    N_("I have to go."),
)


class Verb(StrEnum):
    MOVE = "m"
    RESIGN = "r"
    DRAW = "d"  # offers one, or accepts the other's
    ASK_BACK = "t"
    ALLOW_BACK = "a"
    DECLINE = "n"
    FLAG = "f"  # its own has fallen
    CLAIM = "c"  # the other's has, and the other does not say so
    REMATCH = "g"
    SAY = "s"


_DEED = re.compile(f"([0-9]{{1,4}}),([0-9]{{1,4}}),([{''.join(Verb)}]),([0-9a-hx-]{{0,80}}),([0-9]{{1,9}})")


class Deed(NamedTuple):
    seen: int  # how many of the other seat's deeds it knew of
    step: int  # how many moves and takebacks had been made
    verb: Verb
    word: str = ""  # a move, or a phrase's number
    ms: int = 0  # spent on the turn, by the seat's own clock

    def __str__(self) -> str:
        return ",".join(map(str, self))


def read_deeds(texts: Sequence[str]) -> list[Deed]:
    """Raises `ValueError` unless they could be one seat's list."""
    found = [_DEED.fullmatch(text) for text in texts[: MOST_DEEDS + 1]]
    deeds = [Deed(int(each[1]), int(each[2]), Verb(each[3]), each[4], int(each[5])) for each in found if each]
    if len(deeds) != len(texts) or len(deeds) > MOST_DEEDS or any(b.seen < a.seen for a, b in pairwise(deeds)):
        raise ValueError("not a list of deeds")
    return deeds


class Standing(NamedTuple):
    match: Match
    step: int = 0
    draw_by: Side | None = None
    takeback_by: Side | None = None
    rematch_by: frozenset[Side] = frozenset()
    declined: int = 0  # requests so far
    said: tuple[tuple[Side, str], ...] = ()
    claimed_by: Side | None = None

    def last_move_of(self, side: Side) -> int | None:
        """The ply that a takeback would return to."""
        game = self.match.game
        ply = len(game.moves) - 1 - (game.position.turn is side)
        return ply if ply >= self.match.given else None

    def after(self, side: Side, deed: Deed) -> Standing:
        """Itself, if the deed is not allowed."""
        match, game, verb = self.match, self.match.game, deed.verb
        if verb is Verb.SAY and deed.word.isdigit() and int(deed.word) < len(PHRASES):
            return self._replace(said=(*self.said, (side, PHRASES[int(deed.word)])))
        if game.outcome:
            return self._replace(rematch_by=self.rematch_by | {side}) if verb is Verb.REMATCH else self
        now, to_move = deed.step == self.step, game.position.turn is side
        match verb:
            case Verb.MOVE if now and to_move:
                return self._moved(side, deed)
            case Verb.RESIGN:
                return self._with(match._replace(game=game.resign(side)))
            case Verb.DRAW if self.draw_by is side.other:
                return self._with(match._replace(game=game.agree_draw()))
            case Verb.DRAW:
                return self._replace(draw_by=side)
            case Verb.ASK_BACK if now and self.takeback_by is None and self.last_move_of(side) is not None:
                return self._replace(takeback_by=side)
            case Verb.ALLOW_BACK if self.takeback_by is side.other:
                back = match.set_to(game.until(self.last_move_of(side.other) or 0))
                return self._with(back)._replace(step=self.step + 1)
            case Verb.DECLINE if self.takeback_by is side.other:
                return self._replace(takeback_by=None, declined=self.declined + 1)
            case Verb.DECLINE if self.draw_by is side.other:
                return self._replace(draw_by=None, declined=self.declined + 1)
            case Verb.FLAG if now and to_move and match.on_the_clock:
                return self._flagged()
            case Verb.CLAIM if now and not to_move and match.on_the_clock:
                return self._flagged()._replace(claimed_by=side)
        return self

    def _with(self, match: Match) -> Standing:
        return self._replace(match=match, draw_by=None, takeback_by=None)

    def _flagged(self) -> Standing:
        game, clock = self.match.game, self.match.clock
        assert clock
        clock = clock._replace(spent=clock.banked(to_move=True))
        return self._with(self.match._replace(game=game.lose_on_time(game.position.turn), clock=clock))

    def _moved(self, side: Side, deed: Deed) -> Standing:
        """It declines the other's offer of a draw."""
        match = self.match
        if match.clock and match.on_the_clock and deed.ms >= match.clock.banked(to_move=True):
            return self._flagged()
        try:
            match = match.played(deed.word, deed.ms)
        except RulesError:
            return self
        offer = side if self.draw_by is side and not match.game.outcome else None
        return self._with(match)._replace(step=self.step + 1, draw_by=offer)


class Ledger:
    """It remembers its last answer, which most often needs only one more deed."""

    def __init__(self, match: Match) -> None:
        self._near, self.opening = match.near, match.set_to(match.game.until(match.given))
        self._order: list[tuple[Side, Deed]] = []
        self._standing = Standing(self.opening)

    def settle(self, ours: Sequence[str], theirs: Sequence[str]) -> Standing:
        """A deed comes after all that it knew of. Of two that crossed, a claim leads, and then the first mover."""
        timed = sorted(
            (number + deed.seen, deed.verb is not Verb.CLAIM, side, deed)
            for side, texts in ((self._near, ours), (self._near.other, theirs))
            for number, deed in enumerate(read_deeds(texts))
        )
        order = [(side, deed) for _time, _later, side, deed in timed]
        if order[: len(self._order)] != self._order:
            self._order, self._standing = [], Standing(self.opening)
        for side, deed in order[len(self._order) :]:
            self._standing = self._standing.after(side, deed)
        self._order = order
        return self._standing
