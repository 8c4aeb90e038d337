"""A game whose turns travel as links."""

import time
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.pdn.links import Turn
from game.play.match import Match
from game.play.seats import Friend
from game.play.session import Session, Venue, require
from game.rules import Game, Move, Termination
from game.rules.openings import BALLOT_PLIES

BY_LINK = Friend(live=False)


def turn_of(match: Match) -> Turn:
    return Turn(match.game, match.id, match.near, match.names, match.score, match.leg, match.draw_offer is match.near)


def match_of(turn: Turn, friend: Friend = BY_LINK) -> Match:
    """As the one who receives it has it."""
    game, leg = turn.game, turn.leg if len(turn.game.moves) >= BALLOT_PLIES else 0
    offer = turn.sender if turn.offers_draw and not game.outcome else None
    match = Match(turn.match, int(time.time()), game, friend, turn.sender.other)
    return match._replace(names=turn.names, score=turn.score, leg=leg, draw_offer=offer)


class News(Enum):
    FRESH = auto()
    MOVED_ELSEWHERE = auto()  # it has moves of the player's own that were not made here
    SEEN = auto()
    OLD = auto()
    OWN = auto()
    CONTRARY = auto()


class Arrival(NamedTuple):
    news: News
    match: Match  # to go on with
    replaces: Match | None = None


def receive(turn: Turn, saved: Sequence[Match]) -> Arrival:
    """What a link means, beside the saved versions of its match. A contrary one gives a version of its own."""
    if not saved:
        return Arrival(News.FRESH, match_of(turn))
    arrivals = (_beside(turn, match) for match in saved)
    contrary = Arrival(News.CONTRARY, match_of(turn)._replace(near=saved[0].near))
    return next(filter(None, arrivals), contrary)


def _beside(turn: Turn, match: Match) -> Arrival | None:
    ours, theirs, near = match.game, turn.game, match.near
    shared = min(len(ours.moves), len(theirs.moves))
    if match.opponent != BY_LINK or ours.until(shared) != theirs.until(shared):
        return None
    gained, own = len(theirs.moves) - len(ours.moves), turn.sender is near
    declared = theirs != theirs.until(len(theirs.moves))
    if declared and theirs != ours:
        if ours.outcome or not (own or _may_declare(turn, match)):
            return None
        if gained < 0:  # it has crossed the player's answer, which stands
            if gained < -1 or own or theirs != theirs.resign(turn.sender):
                return None
            theirs = ours.resign(turn.sender)
    elif gained < 0 or ours.outcome:
        if gained > 0 and ours == ours.until(len(ours.moves)):
            return None  # it plays on past a draw by rule
        return Arrival(News.OWN if own else News.SEEN if theirs == ours else News.OLD, match)
    elif not gained and (own or not turn.offers_draw or match.draw_offer is not None):
        return Arrival(News.OWN if own else News.SEEN, match)
    elsewhere = any(position.turn is near for position in theirs.positions[len(ours.moves) : -1])
    names = (match.names[0], turn.names[1]) if turn.sender else (turn.names[0], match.names[1])
    fresh = match._replace(game=theirs, names=names, draw_offer=match_of(turn).draw_offer, owed=False)
    return Arrival(News.MOVED_ELSEWHERE if elsewhere else News.FRESH, fresh, match)


def _may_declare(turn: Turn, match: Match) -> bool:
    """A friend can resign, or accept a draw that has been offered, and end the game in no other way."""
    game = turn.game
    agreed = game.outcome and game.outcome.termination is Termination.AGREEMENT
    return match.draw_offer is match.near if agreed else game == game.resign(turn.sender)


class LinkSession(Session):
    """Whatever the player does is owed to the friend until `sent`."""

    def __init__(self, match: Match, venue: Venue, on_change: Callable[[Move | None], object]) -> None:
        super().__init__(match, venue, on_change)
        self._start_afresh()

    def _start_afresh(self) -> None:
        super()._start_afresh()
        self.draw_offered_by = self.match.draw_offer

    def _amend(self, match: Match) -> None:
        self._keep(match)
        self.draw_offered_by = match.draw_offer

    def sent(self) -> None:
        self._keep(self.match._replace(owed=False))

    def rename(self, name: str) -> None:
        self._keep(self.match.with_name(self.match.near, name))

    def _move(self, move: Move) -> None:
        """It declines the friend's offer, and takes the player's own along."""
        offer = self.match.draw_offer if self.match.draw_offer is self.match.near else None
        self._change(self.match.played(move)._replace(draw_offer=offer, owed=True), move)

    def _end(self, game: Game) -> None:
        self._change(self.match._replace(game=game, draw_offer=None, owed=True))

    @property
    def may_offer_draw(self) -> bool:
        return not self.game.outcome and self.draw_offered_by is None and (self.awaits_person or self.match.owed)

    def offer_draw(self) -> None:
        require(self.may_offer_draw, "no draw can be offered")
        self._amend(self.match._replace(draw_offer=self.match.near))

    def answer_draw(self, *, accept: bool) -> None:
        require(self.draw_offered_by is self.match.near.other, "no draw has been offered")
        if accept:
            self._end(self.game.agree_draw())
        else:
            self._amend(self.match._replace(draw_offer=None))

    @property
    def may_undo(self) -> bool:
        """A move that has not been sent."""
        match = self.match
        return match.owed and len(match.game.moves) > match.given and not (self.awaits_person or self.game.outcome)

    def undo(self) -> None:
        require(self.may_undo, "the move has been sent")
        self._change(self.match._replace(game=self.game.until(len(self.game.moves) - 1), owed=False))
