"""The referee of one match."""

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.engine import Engine
from game.jobs import Jobs
from game.play.match import Match
from game.play.seats import Seat
from game.play.takeback import redone, undone
from game.rules import Game, Move, Side
from game.tasks import Task

_THINK, _PONDER = "think", "ponder"


class Venue(NamedTuple):
    """What a session needs of its surroundings."""

    engine: Engine
    rng: random.Random
    jobs: Jobs
    clock: Callable[[], float]  # seconds
    save: Callable[[Match, Match], object]  # the match, and what it was before


class Session:
    """It owns the turns, offers, takebacks and the result, and saves each change before it tells of it.

    `on_change` is given the move, if a move was the change. Nothing more then happens until `proceed`, so that whoever
    shows the match sets its pace. A request that the rules do not allow at the moment raises `ValueError`.
    """

    def __init__(self, match: Match, venue: Venue, on_change: Callable[[Move | None], object]) -> None:
        self.match, self._venue, self._on_change = match, venue, on_change
        self.draw_offered_by: Side | None = None
        self._pondered: Game | None = None

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def awaits_person(self) -> bool:
        """Whether the next thing to happen is a move entered on this device."""
        return self.match.seat(self.game.position.turn).is_person and not self.game.outcome

    @property
    def thinking(self) -> bool:
        return _THINK in self._venue.jobs

    # Turns

    def proceed(self) -> None:
        """Let the seat to move think, unless it is a person's."""
        game, venue = self.game, self._venue
        if not (game.outcome or self.awaits_person or self.thinking):
            seat = self.match.seat(game.position.turn)
            earliest = venue.clock() + seat.least_seconds(game)
            task = seat.think(game, venue.engine, venue.rng)
            venue.jobs.start(_THINK, task, lambda move: venue.jobs.at(_THINK, earliest, partial(self._answer, move)))

    def ponder(self) -> None:
        """Let the other seat use a person's time."""
        venue, waiting = self._venue, self.match.seat(self.game.position.turn.other)
        if self.awaits_person and not waiting.is_person and self._pondered != self.game:
            venue.jobs.start(_PONDER, self._ponder(waiting, self.game))

    def _ponder(self, seat: Seat, game: Game) -> Task[None]:
        yield from seat.ponder(game, self._venue.engine, self._venue.rng)
        self._pondered = game

    def stop_pondering(self) -> None:
        self._venue.jobs.cancel(_PONDER)

    def pause(self) -> None:
        self._venue.jobs.cancel(_THINK, _PONDER)

    def play(self, move: Move) -> None:
        """A person's move."""
        _require(self.awaits_person, "no person is to move")
        self._advance(self.game.play(move), move)

    def _answer(self, move: Move | None) -> None:
        self._advance(self.game.play(move) if move else self.game.resign(self.game.position.turn), move)

    # Endings by choice

    @property
    def speaker(self) -> Side:
        """The side for which a person here resigns or offers a draw."""
        human = self.match.human
        return self.game.position.turn if human is None else human

    def resign(self) -> None:
        _require(not self.game.outcome, "the game is over")
        self._advance(self.game.resign(self.speaker))

    @property
    def may_offer_draw(self) -> bool:
        return self.match.opponent.is_person and not self.game.outcome

    def offer_draw(self) -> None:
        """It stands until it is answered or the game changes."""
        _require(self.may_offer_draw, "no draw can be offered")
        self.draw_offered_by = self.speaker

    def answer_draw(self, *, accept: bool) -> None:
        _require(self.draw_offered_by is not None, "no draw has been offered")
        self.draw_offered_by = None
        if accept:
            self._advance(self.game.agree_draw())

    def rematch(self, *, draw_sides: bool) -> Match:
        """A new match like this one. Sides are drawn only for a rated one."""
        match = self.match
        near = self._venue.rng.choice(list(Side)) if draw_sides and match.rated else match.near
        return Match.begin(Game(self.game.start), match.opponent, near)

    # Help

    @property
    def may_undo(self) -> bool:
        return undone(self.match) is not None

    @property
    def may_redo(self) -> bool:
        return redone(self.match) is not None

    def undo(self) -> None:
        self._take_back(undone(self.match))

    def redo(self) -> None:
        self._take_back(redone(self.match))

    def _take_back(self, match: Match | None) -> None:
        if not match:
            raise ValueError("there is nothing to undo or redo")
        self._change(match)

    def note_help(self) -> None:
        before, self.match = self.match, self.match._replace(assisted=True)
        self._venue.save(self.match, before)

    # Saving

    def follow(self, saved: Match) -> None:
        """Take up what another window has made of this match."""
        self.pause()
        self.match, self.draw_offered_by = saved, None

    def _advance(self, game: Game, move: Move | None = None) -> None:
        self._change(self.match._replace(game=game, undone=()), move)

    def _change(self, match: Match, move: Move | None = None) -> None:
        self.pause()
        before, self.match, self.draw_offered_by = self.match, match, None
        self._venue.save(match, before)
        self._on_change(move)


def _require(allowed: bool, reason: str) -> None:
    if not allowed:
        raise ValueError(reason)
