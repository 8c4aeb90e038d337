"""A game whose turns travel as links."""

from functools import partial

from game.i18n import _
from game.play.by_link import LinkSession, turn_of
from game.play.match import LONGEST_NAME, Match
from game.play.session import Session, Venue
from game.ui import words
from game.ui.graphics.style import TOUCH
from game.ui.panels import setup
from game.ui.panels.players import Status
from game.ui.panels.sharing import open_sharing
from game.ui.scenes.play.ending import Ways, again_label
from game.ui.scenes.play.game import GameScene
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Widget
from game.ui.widgets.boxes import Row
from game.ui.widgets.button import Button, Tool

_GLANCE = 0.6  # seconds for which the board stands as it was before the friend's move


class LinkScene(GameScene):
    session: LinkSession

    def __init__(self, stage: Stage, match: Match, arriving: bool = False) -> None:
        super().__init__(stage, match)
        self._arriving = arriving and bool(match.game.moves) and match.game.positions[-2].turn is not match.near

    def _session_for(self, match: Match, venue: Venue) -> Session:
        return LinkSession(match, venue, self._show_change)

    @property
    def _looking_back(self) -> bool:
        return super()._looking_back and "arrival" not in self.jobs

    def enter(self) -> None:
        self.game_id = self.game_id or self.stage.profile.id_of(self.match)
        if self._arriving:
            self._arriving = False
            self.board.show(self.game.until(len(self.game.moves) - 1))
            self.after("arrival", _GLANCE, partial(self._show_change, self.game.moves[-1]))
        else:
            super().enter()

    def _rename(self, text: str) -> None:
        self.stage.change(own_name=text[:LONGEST_NAME])
        self.session.rename(text[:LONGEST_NAME].strip())

    def _send(self) -> None:
        asks_name = not self.match.names[self.match.near]

        def name() -> Widget | None:
            prompt = _("Your name, if you like")
            return (
                self.text_field("own_name", self.settings.own_name, prompt, "person", self._rename)
                if asks_name
                else None
            )

        note = _("The whole game is in the link. Your friend opens it, and sends one back.")
        open_sharing(self, self._errand(), lambda: turn_of(self.match), note, extra=name, sent=self.session.sent)

    def _errand(self) -> str:
        if self.game.outcome:
            return _("Send the result")
        return _("Send your move") if len(self.game.moves) > self.match.given else _("Invite your friend")

    def _rematch(self, *, swap: bool = False) -> None:
        """Both friends make the same match of it, so the other's may be here already."""
        match = self.session.rematch()
        match = match._replace(owed=match.game.position.turn is not match.near)
        setup.switch_to(self.stage, next(iter(self.stage.profile.versions(match.id)), match))

    def _ways(self) -> Ways:
        def onward() -> Widget:
            owed = self.match.owed
            again = Button("rematch", again_label(self.match), self.closing(self._rematch), "again", primary=not owed)
            return Row(again, Button("send", self._errand(), self._send, "share", primary=True) if owed else None)

        return super()._ways()._replace(onward=onward)

    def _status(self) -> Status:
        status = super()._status()
        if self.session.draw_offered_by is self.match.near and self.session.awaits_person and not status.detail:
            status.detail = _("Your offer of a draw goes with this move")
        return status

    def _waiting(self, warning: str) -> Status:
        title = _("{name} to move").format(name=words.friend(self.match))
        return Status(title, "" if self.session.awaits_person else warning or _("Open their link when it comes"))

    def _bar(self) -> Widget | None:
        if not self.match.owed or self._looking_back:
            return super()._bar()
        offering = self.session.draw_offered_by is self.match.near
        label = _("Send, and offer a draw") if offering else self._errand()
        return Button("send", label, self._send, "share", primary=True).sized(height=TOUCH)

    def _tools(self) -> list[Widget]:
        waiting = not (self.session.awaits_person or self.match.owed)
        return [
            Tool("resend", _("Send again"), self._send if waiting else None, "share"),
            Tool("paste", _("Paste"), self.stage.host.paste, "paste"),
            Tool("flip", _("Flip"), self.board.flip, "flip"),
        ]
