"""A live game against a distant friend."""

from functools import partial

from pygame import FRect

from game.i18n import _
from game.pdn import links
from game.play.live import keys
from game.play.live.deeds import PHRASES, Verb
from game.play.live.session import LiveSession
from game.play.match import Match
from game.play.session import Session, Venue
from game.rules import Move, Side
from game.ui import words
from game.ui.graphics.paint import CENTRE
from game.ui.graphics.style import BAD, GOOD, MUTED, SMALL, SMALL_STRONG, TITLE, TOUCH, XS
from game.ui.panels import setup
from game.ui.panels.players import Plate, Status
from game.ui.panels.sharing import open_sharing
from game.ui.scenes.play.ending import Ways, again_label
from game.ui.scenes.play.game import GameScene
from game.ui.scenes.play.offers import question_bar
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Action, Widget
from game.ui.widgets.boxes import Row, Stack
from game.ui.widgets.button import Button, Tool
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.text import Text

_SAID_FOR = 4  # seconds
_PATIENCE = 6  # seconds of connecting before it is called a failure


class LiveScene(GameScene):
    session: LiveSession

    def __init__(self, stage: Stage, match: Match) -> None:
        super().__init__(stage, match)
        self.session.on_news, self.session.on_rematch = self._hear_news, partial(setup.switch_to, stage)
        self._heard = self.session.standing
        self._phrases: dict[Side, tuple[str, float]] = {}  # and until when each shows
        self._connected_at, self._failing, self._seated = stage.now, False, self.session.seated

    def _session_for(self, match: Match, venue: Venue) -> Session:
        return LiveSession(match, venue, self._show_change, self.stage.host.connect)

    def enter(self) -> None:
        self.game_id = self.game_id or self.stage.profile.id_of(self.match)
        self.stage.change(live_now=self.match.id)
        self._connected_at = self.stage.now
        self.session.sit_down()
        super().enter()
        if not (self.session.seated or self.game.outcome):
            self._invite()

    def leave(self) -> None:
        super().leave()
        self.stage.change(live_now="")

    def _follow(self) -> bool:
        """What another window has done comes back from the friend."""
        return False

    def tend(self) -> None:
        super().tend()
        now = self.stage.now
        self._connected_at = now if self.session.connected else self._connected_at
        phrases = {side: said for side, said in self._phrases.items() if said[1] > now}
        if (phrases, failing := now - self._connected_at > _PATIENCE) != (self._phrases, self._failing):
            self._phrases, self._failing = phrases, failing
            self.refresh()

    def _show_change(self, move: Move | None) -> None:
        if self.session.seated and not self._seated:
            self._seated = True
            self.close()
            self.stage.play("friend")
            self.stage.toast(_("Your friend has joined."))
        super()._show_change(move)
        if self.stage.hidden:  # there is no animation for the clock to wait for
            self.board.show(self.game)
            self.stage.play("move")
            self._proceed()

    def _hear_news(self) -> None:
        before, now, far = self._heard, self.session.standing, self.match.near.other
        self._heard = now
        for side, phrase in now.said[len(before.said) :][-2:]:
            if side is not far or self.settings.remarks:
                self._phrases[side] = _(phrase), self.stage.now + _SAID_FOR
        if now.declined > before.declined and self.match.near in (before.draw_by, before.takeback_by):
            self.stage.toast(_("{name} wants to play on").format(name=words.friend(self.match)))
        if far in {now.draw_by, now.takeback_by, *now.rematch_by} - {
            before.draw_by,
            before.takeback_by,
            *before.rematch_by,
        }:
            self.stage.play("friend")
            self.stage.announce(self._request())
        self.refresh()

    # What the player can ask for

    def _do(self, verb: Verb, action: Action) -> Action | None:
        def do() -> None:
            action()
            self._hear_news()

        return do if self.session.may(verb, "0" * (verb is Verb.SAY)) else None

    def _invite(self) -> None:
        place = self.session.place

        def code() -> Widget:
            trouble = self._trouble()
            waiting = trouble or (_("Waiting for your friend") if self.session.connected else _("Connecting…"))
            return Stack(
                Text(keys.short_code(place.secret), TITLE, align=CENTRE),
                Text(waiting, SMALL_STRONG, BAD if trouble else GOOD, CENTRE),
                gap=0,
            )

        note = _("Send the link, or let your friend scan it or type the short code.")
        invitation = links.Invitation(place.secret, place.relay)
        open_sharing(self, _("Invite your friend"), lambda: invitation, note, extra=code, stays=True)

    def _call_off(self) -> None:
        self.stage.profile.delete(self.game_id or "")
        self.stage.navigator.back()

    def _undo_action(self) -> Action | None:
        return self.board.cancel if self.board.mid_chain else self._do(Verb.ASK_BACK, self.session.undo)

    def _draw_action(self) -> Action | None:
        return self._do(Verb.DRAW, self.session.offer_draw) if self.session.may_offer_draw else None

    def _rematch(self, *, swap: bool = False) -> None:
        if offer := self._do(Verb.REMATCH, self.session.offer_rematch):
            offer()

    def _open_phrases(self) -> None:
        def button(number: int) -> Widget:
            say = self._do(Verb.SAY, partial(self.session.say, PHRASES[number]))
            return Button(f"phrase-{number}", _(PHRASES[number]), self.closing(say))

        def body() -> Widget:
            return Stack(*(Row(button(left), button(left + 1), gap=XS) for left in range(0, len(PHRASES), 2)), gap=XS)

        self.open(Dialog("phrases", _("Say"), body, aside=True))

    def _more(self, *, keyboard: bool) -> list[Widget | None]:
        entries = super()._more(keyboard=keyboard)
        if self.session.seated:
            flip = self.menu_item("flip", _("Flip board"), self.board.flip, "flip")
            return [flip if entry and entry.key == "draw" else entry for entry in entries]
        call_off = self.menu_item("call-off", _("Withdraw the invitation"), self._call_off, "delete")
        return [call_off, *(entry for entry in entries if entry and entry.key not in ("draw", "resign"))]

    # Layout

    def _trouble(self) -> str:
        reason = words.unreachable(self.session.place.relay, self.stage.host)
        return reason or (_("The relay does not answer. Still trying…") if self._failing else "")

    def _request(self) -> str:
        """The friend's, other than for a draw."""
        standing, far, name = self.session.standing, self.match.near.other, words.friend(self.match)
        if standing.takeback_by is far:
            return _("{name} asks to take a move back").format(name=name)
        return _("{name} wants to play again").format(name=name) if far in standing.rematch_by else ""

    def _own_request(self) -> str:
        standing, near = self.session.standing, self.match.near
        if standing.takeback_by is near:
            return _("You have asked to take your move back")
        if near in standing.rematch_by:
            return _("You have asked to play again")
        return _("You have offered a draw") if standing.draw_by is near else ""

    def _ways(self) -> Ways:
        def onward() -> Widget:
            news = self._request() or self._own_request()
            away = "" if self.session.friend_is_here else _("{name} is away").format(name=words.friend(self.match))
            offer = self._do(Verb.REMATCH, self.session.offer_rematch)
            return Stack(
                Text(away or news, SMALL, MUTED if away else GOOD, CENTRE).sized(height=19),
                Button("rematch", again_label(self.match), offer, "again", primary=True),
                gap=XS,
            )

        return super()._ways()._replace(onward=onward)

    def _status(self) -> Status:
        status = super()._status()
        if not (self.session.connected or self.game.outcome):
            status.detail = _("The relay does not answer. Still trying…") if self._failing else _("Connecting…")
        else:
            status.detail = self._own_request() or status.detail
        return status

    def _waiting(self, warning: str) -> Status:
        return Status(_("{name} to move").format(name=words.friend(self.match)), warning)

    def _bar(self) -> Widget | None:
        session = self.session
        if not session.seated:
            return Button("invite", _("Invite your friend"), self._invite, "share", primary=True).sized(height=TOUCH)
        if session.may_claim:
            return Button("claim", _("Claim the win on time"), session.claim, "flag", primary=True).sized(height=TOUCH)
        if request := self._request():
            if not self.game.outcome:
                return question_bar(request, session.answer_takeback)
            return Button("accept", request, self._rematch, "again", primary=True).sized(height=TOUCH)
        return super()._bar()

    def _tools(self) -> list[Widget]:
        return [
            Tool("say", _("Say"), self._do(Verb.SAY, self._open_phrases), "say"),
            Tool("draw", _("Offer draw"), self._draw_action(), "draw"),
        ]

    def _plates(self, area: FRect) -> tuple[Plate, Plate]:
        both = super()._plates(area)
        for plate in both:
            plate.remark = self._phrases.get(plate.side, ("",))[0]
            if plate.side is not self.match.near:
                plate.present = self.session.friend_is_here
                if self.session.seated and self.session.connected and not plate.present:
                    plate.name = _("{name} is away").format(name=plate.name)
        return both
