"""The referee of one match."""

import math
import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.engine import Engine
from game.i18n import _
from game.jobs import Jobs
from game.play.clock import budget
from game.play.match import Match
from game.play.offers import Answer, Offer
from game.play.seats import Computer
from game.play.takeback import redone, undone
from game.rules import Game, Move, Side

_THINK, _PONDER, _OFFER = "think", "ponder", "offer"
_PLIES_BETWEEN_DRAW_OFFERS = 30
LONGEST_GAP = 2.0  # seconds between two turns of the loop. After a longer one, the device has been asleep
_SAVED_EVERY = 5_000  # ms of a running clock
_COMPUTERS_LAST = 100  # ms. A device that stalls must not hand the player a win


class Venue(NamedTuple):
    """What a session needs of its surroundings."""

    engine: Engine
    rng: random.Random
    jobs: Jobs
    spare: Jobs  # for work that nobody waits for
    clock: Callable[[], float]  # seconds
    save: Callable[[Match, Match], object]  # the match, and what it was before


class Session:
    """It owns the turns, clocks, offers, takebacks and the result, and saves each change before it tells of it.

    `on_change` is given the move, if a move was the change. Nothing more then happens until `proceed`, so that whoever
    shows the match sets its pace. A request that the rules do not allow at the moment raises `ValueError`.
    """

    def __init__(self, match: Match, venue: Venue, on_change: Callable[[Move | None], object]) -> None:
        self.match, self._venue, self._on_change = match, venue, on_change
        self.draw_offered_by: Side | None = None
        self.resignation_offered = False  # by the seat that is no person
        self.refusal: Answer | None = None  # that seat's, of a draw in this position
        self._pondered: Game | None = None
        self._not_before = dict.fromkeys(Offer, 0.0)  # the ply from which that seat may make each offer
        self._spent: float = match.clock.spent if match.clock else 0  # ms, on this turn
        self._turn_begun, self._tended = False, venue.clock()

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
        """Let the seat to move think or, on a person's turn, the other one."""
        game, venue = self.game, self._venue
        seat, waiting = self.match.seat(game.position.turn), self.match.seat(game.position.turn.other)
        if not self._turn_begun:
            self._turn_begun, self._tended = True, venue.clock()
        if game.outcome or self.thinking or self.match.distant:
            return
        if not seat.is_person:
            if clock := self.match.clock:
                seat = seat.within(budget(self.time_left(game.position.turn), clock.control.increment))
            earliest = venue.clock() + seat.least_seconds(game)
            task = seat.think(game, venue.engine, venue.rng)
            venue.jobs.start(_THINK, task, lambda move: venue.jobs.at(_THINK, earliest, partial(self._answer, move)))
        elif not waiting.is_person and self._pondered != game and not self.considering_draw:
            self._pondered = game
            venue.jobs.start(_OFFER, waiting.offer(game, game.position.turn.other, venue.engine), self._hear_offer)
            venue.spare.start(_PONDER, waiting.ponder(game, venue.engine, venue.rng))

    def pause(self) -> None:
        self._venue.jobs.cancel(_THINK, _OFFER)
        self._venue.spare.cancel(_PONDER)
        if self.considering_draw:
            self.draw_offered_by = None

    def play(self, move: Move) -> None:
        """A person's move."""
        require(self.awaits_person, "no person is to move")
        self._move(move)

    def _move(self, move: Move) -> None:
        self._change(self.match.played(move, int(self._spent)), move)

    def _answer(self, move: Move | None) -> None:
        if move:
            self._move(move)
        else:
            self._end(self.game.resign(self.game.position.turn))

    # Clocks

    @property
    def ticking(self) -> Side | None:
        """The side whose clock runs. The computer's runs only while it is let think."""
        turn = self.game.position.turn
        idle = isinstance(self.match.seat(turn), Computer) and not self.thinking
        return turn if self._turn_begun and self.match.on_the_clock and not idle else None

    def time_left(self, side: Side) -> float:
        """In seconds."""
        if not self.match.clock:
            return math.inf
        to_move = side is self.game.position.turn
        return max(0, self.match.clock.banked(to_move=to_move) - self._spent * to_move) / 1000

    def tend(self, *, hidden: bool = False) -> None:
        """Call on every turn of the loop. Time in which nobody could see the game is not counted."""
        gap, side, clock = self._lap(), self.ticking, self.match.clock
        if side is None or not clock or hidden or gap > LONGEST_GAP:
            return
        self._spent += 1000 * gap
        if not self.awaits_person:
            self._spent = min(self._spent, max(0, clock.banked(to_move=True) - _COMPUTERS_LAST))
        elif not self.time_left(side):
            self._end(self.game.lose_on_time(side))
        elif self._spent - clock.spent >= _SAVED_EVERY:
            self.save_time()

    def _lap(self) -> float:
        before, self._tended = self._tended, self._venue.clock()
        return self._tended - before

    def save_time(self) -> None:
        if self.ticking is not None:
            self._keep(self._timed(self.match))

    def _timed(self, match: Match) -> Match:
        return match._replace(clock=match.clock and match.clock._replace(spent=int(self._spent)))

    def leave(self) -> None:
        """Nothing more happens until `proceed`."""
        self.save_time()
        self.pause()
        self._turn_begun = False

    # Endings by choice

    @property
    def speaker(self) -> Side:
        """The side for which a person here resigns or offers a draw."""
        human = self.match.human
        return self.game.position.turn if human is None else human

    def resign(self) -> None:
        require(not self.game.outcome, "the game is over")
        self._end(self.game.resign(self.speaker))

    @property
    def may_offer_draw(self) -> bool:
        """On a person's turn, and to the computer once in a position."""
        return self.awaits_person and not (self.refusal or self.considering_draw)

    @property
    def considering_draw(self) -> bool:
        return self.draw_offered_by is self.speaker and isinstance(self.match.opponent, Computer)

    def offer_draw(self) -> None:
        """It stands until it is answered or the game changes."""
        require(self.may_offer_draw, "no draw can be offered")
        side, seat = self.speaker, self.match.opponent
        if self.draw_offered_by is side.other:
            self.answer_draw(accept=True)
            return
        self.draw_offered_by = side
        if not seat.is_person:
            task = seat.answer_draw(self.game, side.other, self._venue.engine)
            self._venue.jobs.start(_OFFER, task, self._hear_answer)

    def _hear_answer(self, answer: Answer) -> None:
        self.refusal = None if answer is Answer.AGREED else answer
        self.answer_draw(accept=answer is Answer.AGREED)

    def answer_draw(self, *, accept: bool) -> None:
        require(self.draw_offered_by is not None, "no draw has been offered")
        self.draw_offered_by = None
        if accept:
            self._end(self.game.agree_draw())

    def _hear_offer(self, offer: Offer | None) -> None:
        """Playing on declines it. A resignation is offered once, and a draw seldom."""
        ply = len(self.game.moves)
        if not offer or ply < self._not_before[offer]:
            return
        if offer is Offer.DRAW:
            self.draw_offered_by, self._not_before[offer] = self.speaker.other, ply + _PLIES_BETWEEN_DRAW_OFFERS
        else:
            self.resignation_offered, self._not_before[offer] = True, math.inf

    def answer_resignation(self, *, accept: bool) -> None:
        require(self.resignation_offered, "nobody has offered to resign")
        self.resignation_offered = False
        if accept:
            self._end(self.game.resign(self.speaker.other))

    def rematch(self, *, draw_sides: bool = False, swap: bool = False) -> Match:
        """A new match like this one. Sides are drawn only for a rated one. Two people take their score along."""
        match = self.match
        if match.opponent.is_person and (swap or match.leg):  # without names, nobody could tell whose score is whose
            match = match._replace(names=(match.names[0] or _("Player 1"), match.names[1] or _("Player 2")))
        return match.again(swap=swap or (draw_sides and match.rated and self._venue.rng.random() < 0.5))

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
        self._keep(self.match._replace(assisted=True))

    def set_guided(self, guided: bool) -> None:
        self._keep(self.match._replace(guided=guided, assisted=self.match.assisted or guided))

    # Saving

    def follow(self, saved: Match) -> None:
        """Take up what another window has made of this match."""
        self.pause()
        self.match = saved
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.draw_offered_by, self.resignation_offered, self.refusal, self._pondered = None, False, None, None
        self._spent, self._turn_begun = self.match.clock.spent if self.match.clock else 0, False

    def _keep(self, match: Match) -> None:
        before, self.match = self.match, match
        self._venue.save(match, before)

    def _end(self, game: Game) -> None:
        self._change(self._timed(self.match)._replace(game=game, undone=()))

    def _change(self, match: Match, move: Move | None = None) -> None:
        self.pause()
        self._keep(match)
        self._start_afresh()
        self._on_change(move)


def require(allowed: bool, reason: str) -> None:
    if not allowed:
        raise ValueError(reason)
