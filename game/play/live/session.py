"""The referee at one end of a live game."""

from collections.abc import Callable

from game.pdn.decoding import plain
from game.play.live import keys
from game.play.live.deeds import MOST_DEEDS, PHRASES, Deed, Ledger, Standing, Verb, read_deeds
from game.play.live.joining import terms_of
from game.play.live.line import Line, Message
from game.play.live.relay import Connect
from game.play.match import LONGEST_NAME, Match, Place
from game.play.session import LONGEST_GAP, Session, Venue, require
from game.rules import Move, Side

_GRACE = 15_000  # ms that a silent friend's clock must be overdrawn before the game can be claimed
_LAG = 1_000  # ms that are forgiven when the friend's count of a turn stands in for our own
_KEPT_FOR_MOVES = 600  # deeds, which no amount of talk can use up


class LiveSession(Session):
    """Each side is charged what its own device measured, so lag costs nobody time.

    `on_news` is called when anything but the board has changed, and `on_rematch` with the match that follows.
    """

    def __init__(
        self, match: Match, venue: Venue, on_change: Callable[[Move | None], object], connect: Connect
    ) -> None:
        super().__init__(match, venue, on_change)
        self.on_news: Callable[[], object] = lambda: None
        self.on_rematch: Callable[[Match], object] = lambda match: None
        self._connect, self._ledger = connect, Ledger(match)
        self.line: Line | None = None
        self.standing = self._ledger.settle(self.place.ours, self.place.theirs)
        self.draw_offered_by = self.standing.draw_by
        self._confirmed = -1  # how many of our deeds the friend has been seen to hold
        self._was_away = True  # since the friend was last heard, so our count of this turn may be short
        self._step_times: dict[int, float] = {}  # since then

    @property
    def place(self) -> Place:
        assert self.match.place
        return self.match.place

    @property
    def seated(self) -> bool:
        return bool(self.place.friend_key)

    @property
    def connected(self) -> bool:
        return bool(self.line and self.line.connected)

    @property
    def friend_is_here(self) -> bool:
        return bool(self.line and self.line.friend_is_here)

    @property
    def awaits_person(self) -> bool:
        return self.seated and super().awaits_person

    # The line

    def sit_down(self) -> None:
        self.line = self.line or Line(self.place, self._connect)
        self._was_away, self._tended = True, self._venue.clock()

    def leave(self) -> None:
        super().leave()
        if line := self.line:
            line.say(self._message(), gone=True)
            self.line = None
            line.hang_up(for_good=bool(self.game.outcome and not self.match.owed and not self.standing.rematch_by))

    def tend(self, *, hidden: bool = False) -> None:
        """The clock runs whether or not anybody is looking."""
        if not (line := self.line):
            return
        gap, before = self._lap(), self._news()
        if gap > LONGEST_GAP or not line.connected:
            self._was_away = True
            self._step_times.clear()
        if self.ticking is self.match.near or (self.ticking is not None and line.connected and gap <= LONGEST_GAP):
            self._spent += 1000 * gap
        for message, fresh in line.listen(self._tended):
            self._seat(line)
            if self._read(message, fresh=fresh) and self.match.near in self.standing.rematch_by:
                self._play_again()
                return
        self._seat(line)
        if len(self.standing.rematch_by) == len(Side) and self._confirmed == len(self.place.ours):
            self._play_again()
            return
        if self.ticking is self.match.near and not self.time_left(self.match.near):
            self._do(Verb.FLAG)
        self._speak()
        if before != self._news():
            self.on_news()

    def _news(self) -> object:
        return self.connected, self.friend_is_here, self.may_claim, self.match.names, self.standing[1:]

    def _seat(self, line: Line) -> None:
        if line.friend_key and not self.seated:
            self._keep(self.match._replace(place=self.place._replace(friend_key=line.friend_key)))
            self._on_change(None)

    def _play_again(self) -> None:
        place = self.place._replace(round=self.place.round + 1, ours=(), theirs=(), their_seal="")
        self._keep(self.match._replace(owed=False))
        if line := self.line:
            self.line = None
            line.hang_up()
        self.on_rematch(self.match.again()._replace(place=place))

    def _speak(self) -> None:
        if self.line and self.line.is_due:
            self.line.say(self._message())

    def _seal(self, deeds: str) -> str:
        return keys.sign(self.place.private_key, f"{self.place.round} {deeds}")

    def _message(self) -> Message:
        """The friend's deeds go back under its own seal, from which a device that has lost its last save recovers."""
        place, ours = self.place, " ".join(self.place.ours)
        return {
            "round": place.round,
            "name": self.match.names[self.match.near],
            "mine": [ours, self._seal(ours)],
            "yours": [" ".join(place.theirs), place.their_seal],
            "turn": [self.standing.step, int(self._spent)],
        } | ({"terms": terms_of(self._ledger.opening)} if place.salt else {})

    def _read(self, message: Message, *, fresh: bool) -> bool:
        """Return whether the friend has gone on to the rematch."""
        match message:
            case {"round": number} if number != self.place.round:
                return bool(number == self.place.round + 1)
            case {
                "round": _,
                "name": str(name),
                "mine": [str(theirs), str(their_seal)],
                "yours": [str(ours), str(our_seal)],
                "turn": [int(step), int(ms)],
            }:
                held = tuple(ours.split()) if our_seal == self._seal(ours) else None
                self._merge(tuple(theirs.split()), their_seal[: keys.DIGITS], held)
                if fresh:
                    self._catch_up(step, ms)
                if fresh or not self.match.names[self.match.near.other]:
                    self._update(self.match.with_name(self.match.near.other, plain(name[:LONGEST_NAME])))
        return False

    def _merge(self, theirs: tuple[str, ...], seal: str, held: tuple[str, ...] | None) -> None:
        """A list may only grow. What the friend holds of ours stands, since the friend will take no other."""
        place = self.place
        try:
            read_deeds(theirs)
        except ValueError:
            return
        if theirs[: len(place.theirs)] == place.theirs:
            place = place._replace(theirs=theirs, their_seal=seal)
        if held is not None and place.ours[: len(held)] != held:
            place = place._replace(ours=held)
        standing = self._ledger.settle(place.ours, place.theirs)
        if self._is_false_claim(standing):
            return
        self._confirmed = max(self._confirmed, -1 if held is None else len(held))
        if place != self.place and self.line:
            self.line.hurry()
        self._adopt(place, standing)

    def _is_false_claim(self, standing: Standing) -> bool:
        """Our turn cannot have begun before the step that came before it."""
        clock, since = standing.match.clock, self._step_times.get(standing.step - 1)
        if standing.claimed_by is not self.match.near.other or self.standing.claimed_by is not None:
            return False
        return since is not None and clock is not None and 1000 * (self._tended - since) < clock.banked(to_move=True)

    def _catch_up(self, step: int, ms: int) -> None:
        if self._was_away and step == self.standing.step and (clock := self.match.clock) and self.match.on_the_clock:
            self._spent = max(self._spent, min(ms - _LAG, clock.banked(to_move=True)))
        self._was_away = False
        self._step_times.setdefault(self.standing.step, self._tended)

    def _update(self, match: Match) -> None:
        if match != self.match:
            self._keep(match)

    def _adopt(self, place: Place, standing: Standing) -> None:
        game, old = standing.match.game, self.game
        owed = bool(game.outcome) and self._confirmed < len(place.ours) and (game != old or self.match.owed)
        match = self.match._replace(place=place, owed=owed and bool(place.friend_key))
        changed, self.standing = game != old or standing.step != self.standing.step, standing
        if not changed:
            self.draw_offered_by = standing.draw_by
            self._update(match)
            return
        if not self._was_away:
            self._step_times.setdefault(standing.step, self._tended)
        move = game.moves[-1] if game.moves[:-1] == old.moves and game.moves else None
        self._change(match._replace(game=game, clock=standing.match.clock), move)

    def _start_afresh(self) -> None:
        super()._start_afresh()
        self.draw_offered_by = self.standing.draw_by

    # What the player does

    def _deed(self, verb: Verb, word: str = "") -> Deed:
        return Deed(len(self.place.theirs), self.standing.step, verb, word, int(self._spent))

    def may(self, verb: Verb, word: str = "") -> bool:
        """Whether it would change anything."""
        near, room = self.match.near, MOST_DEEDS - len(self.place.ours)
        if room <= (_KEPT_FOR_MOVES if verb in (Verb.SAY, Verb.DRAW, Verb.ASK_BACK) else verb is not Verb.RESIGN):
            return False
        if not self.seated or near in self.standing.rematch_by:
            return False
        return self.standing.after(near, self._deed(verb, word)) != self.standing

    def _do(self, verb: Verb, word: str = "") -> None:
        require(self.may(verb, word), f"{verb.name} is not allowed now")
        place = self.place._replace(ours=(*self.place.ours, str(self._deed(verb, word))))
        self._adopt(place, self._ledger.settle(place.ours, place.theirs))
        if self.line:
            self.line.hurry()
        self._speak()

    def _move(self, move: Move) -> None:
        """A game that has used up its deeds can only be given up."""
        self.game.play(move)  # raises for an illegal one
        self._do(Verb.MOVE if self.may(Verb.MOVE, str(move)) else Verb.RESIGN, str(move))

    def resign(self) -> None:
        self._do(Verb.RESIGN)

    @property
    def may_offer_draw(self) -> bool:
        return self.draw_offered_by is None and self.may(Verb.DRAW)

    def offer_draw(self) -> None:
        self._do(Verb.DRAW)

    def answer_draw(self, *, accept: bool) -> None:
        require(self.draw_offered_by is self.match.near.other, "no draw has been offered")
        self._do(Verb.DRAW if accept else Verb.DECLINE)

    @property
    def may_undo(self) -> bool:
        return self.may(Verb.ASK_BACK)

    def undo(self) -> None:
        """It is only a request."""
        self._do(Verb.ASK_BACK)

    def answer_takeback(self, *, accept: bool) -> None:
        self._do(Verb.ALLOW_BACK if accept else Verb.DECLINE)

    @property
    def may_claim(self) -> bool:
        clock = self.match.clock
        overdrawn = clock is not None and self._spent >= clock.banked(to_move=True) + _GRACE
        return overdrawn and self.connected and self.may(Verb.CLAIM)

    def claim(self) -> None:
        require(self.may_claim, "the friend's time has not run out")
        self._do(Verb.CLAIM)

    def offer_rematch(self) -> None:
        """Or accept the friend's offer."""
        self._do(Verb.REMATCH)

    def say(self, phrase: str) -> None:
        self._do(Verb.SAY, str(PHRASES.index(phrase)))

    def rename(self, name: str) -> None:
        self._update(self.match.with_name(self.match.near, name))
