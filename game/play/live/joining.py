"""How a live game begins: the host's terms, and the guest's wait for them."""

from game.pdn import links
from game.play.by_link import match_of, turn_of
from game.play.clock import Clock, TimeControl
from game.play.live import keys
from game.play.live.line import Line, Message
from game.play.live.relay import Connect
from game.play.match import Match, Place
from game.play.seats import Friend

LIVE = Friend(live=True)


def hosted(match: Match, relay: str) -> Match:
    place = keys.hosts_place(relay)
    return match._replace(id=keys.match_id(place.secret), opponent=LIVE, place=place)


def terms_of(opening: Match) -> Message:
    return {"game": links.write(turn_of(opening)), "clock": str(opening.clock.control) if opening.clock else ""}


class Joining:
    def __init__(self, place: Place, connect: Connect) -> None:
        self._place, self.line = place, Line(place, connect)

    def tend(self, now: float) -> Match | None:
        """The match, once the host has given it. The line is then closed, for the session to open its own."""
        for message, _fresh in self.line.listen(now):
            if match := self._match(message):
                self.line.hang_up()
                return match
        if self.line.is_due:
            self.line.say(None)
        return None

    def _match(self, message: Message) -> Match | None:
        match message:
            case {"round": int(number), "terms": {"game": str(code), "clock": str(time)}} if 0 <= number < 1000:
                try:
                    turn, control = links.read(code), TimeControl.read(time)
                except ValueError:
                    return None
                if not isinstance(turn, links.Turn) or bool(time) != bool(control):
                    return None
                place = self._place._replace(friend_key=self.line.friend_key, round=number)
                match = match_of(turn, LIVE)._replace(id=keys.match_id(place.secret), place=place, draw_offer=None)
                for _rematch in range(number):  # the id is never the host's to choose
                    match = match._replace(id=match.next_id)
                return match._replace(clock=control and Clock(control)).set_to(turn.game.until(match.given))
        return None
