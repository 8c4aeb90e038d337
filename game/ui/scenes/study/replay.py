"""Any game, move by move, with analysis on request."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from game.i18n import _
from game.pdn import Record
from game.pdn.record import clock_reading, known
from game.play.clock import TimeControl
from game.play.match import Match
from game.play.seats import PERSON
from game.rules import Outcome, Side, Termination, Variant
from game.rules.openings import opening_name
from game.ui import words
from game.ui.graphics.style import MUTED, SMALL, STRONG, TOUCH, XS
from game.ui.panels.clock_face import ClockFace, with_clock
from game.ui.panels.players import plates
from game.ui.panels.records import confirm_deletion
from game.ui.panels.rules_choice import read_as
from game.ui.panels.table import is_wide, lay_table
from game.ui.scenes.study.stepping import SteppingScene, transport_button
from game.ui.shell import destinations as to
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Action, Widget
from game.ui.widgets.boxes import Row
from game.ui.widgets.button import Tool
from game.ui.widgets.text import Text

_LONGEST_COMMENT = 4000  # characters shown; the record keeps the whole


class ReplayScene(SteppingScene):
    name = "replay"

    def __init__(
        self, stage: Stage, record: Record, game_id: str | None, bottom: Side, readings: Sequence[Record] = ()
    ) -> None:
        super().__init__(stage, record, game_id, bottom)
        self.readings = {each.game.variant: each for each in readings}
        self.analysing = False
        times = ((ply, clock_reading(text)) for ply, text in sorted(record.comments.items()))
        self._times = {ply: seconds for ply, seconds in times if ply and seconds is not None}
        self._longest_comment = max((node.comment for node in self.cursor.nodes), key=len)[:_LONGEST_COMMENT]

    @property
    def title(self) -> str:
        return _("Replay")

    @property
    def analysis_shown(self) -> bool:
        return self.analysing or super().analysis_shown

    def _toggle_analysis(self) -> None:
        self.analysing = not self.analysing
        self.go(self.cursor.ply)

    def _result(self) -> str:
        game, winner = self.record.game, self.record.winner
        if self.cursor.ply and game.outcome and game.outcome.winner is winner:
            match = Match("", 0, game, PERSON, Side.FIRST)
            if own := self.own:
                match = match._replace(opponent=own.opponent, near=own.near, names=own.players)
            return "\n".join(words.ending(match, self.settings))
        who = words.verdict(game.variant, winner, self.settings)
        return _("Result: {result}").format(result=who)

    def _story(self) -> list[Widget]:
        """The move, and what the record says at this point."""
        record = self.record
        lines = [self.cursor.node.comment[:_LONGEST_COMMENT]]
        if not self.cursor.ply:
            facts = [record.date] if self.own else [record.event, known(record.tags, "Site"), record.date]
            lines.insert(0, " · ".join(fact[:200] for fact in facts if fact.strip("?.- ")))
        if self.cursor.ply in (0, len(record.game.moves)) and record.result != "*":
            lines.append(self._result())
        text = "\n".join(filter(None, lines))
        return [Text(self.move_title(), STRONG), *([Text(text, SMALL, MUTED)] if text else [])]

    def _clock(self, side: Side) -> ClockFace | None:
        """What the side's last move left it, where the record says."""
        record, control = self.record, TimeControl.read(known(self.record.tags, "TimeControl"))
        if not self._times:
            return None
        played = self.cursor.ply if self.cursor.fork is None else self.cursor.fork
        own = [(ply, left) for ply, left in self._times.items() if record.game.positions[ply - 1].turn is side]
        first = control.seconds if control else own[0][1] if own else 0
        seconds = next((left for ply, left in reversed(own) if ply <= played), first)
        fallen = played == len(record.game.moves) and record.game.outcome == Outcome(
            Termination.TIME_FORFEIT, side.other
        )
        return ClockFace(lambda: 0 if fallen else seconds, low=0.1)

    def _note_height(self, area: FRect) -> float:
        """Enough for the longest comment where there is room, and the same at every move."""
        spare = area.h - 330 if is_wide(area) else area.h - area.w - 230
        wanted = 30 + SMALL.line * len(self.stage.fonts.wrap(self._longest_comment, SMALL, min(area.w, 400) - 100))
        return min(max(64, spare), max(86, wanted), 230)

    def _read_as(self, variant: Variant) -> None:
        record = self.readings[variant]
        reread = to.Replay(record, None, record.game.start.turn, [*self.readings.values()])
        self.stage.navigator.go(reread, replacing=True)

    def _keep(self) -> None:
        self.game_id = self.stage.profile.keep(self.record)
        self.stage.toast_once_saved(_("Kept under Games."))

    def menu_entries(self) -> list[Widget | None]:
        entries = super().menu_entries()
        if self.game_id:
            delete = partial(confirm_deletion, self, self.game_id, self.stage.navigator.back)
            entries.append(self.menu_item("delete", _("Delete"), delete, "delete"))
        return entries

    def shortcuts(self) -> dict[int, Action | None]:
        return super().shortcuts() | {pygame.K_a: self._toggle_analysis}

    def layout(self, area: FRect) -> list[Widget]:
        game, last = self.record.game, len(self.cursor.line.moves)
        far, near = (with_clock(plate, self._clock(plate.side)) for plate in plates(self.board, self.players, area))
        above: list[Widget] = [far]
        if len(self.readings) > 1 and not self.game_id:  # a plate with no name on it gives up its place
            above = [read_as(self, game.variant, self._read_as, [*self.readings]), *[far] * any(self.record.players)]
        self.board.inviting = self.analysis_shown
        self.board.arrows = () if self.playing else self.analysis.line[:1]
        note = self.note(self.analysis.lines(self.cursor.game) if self.analysis_shown else self._story())
        beside = None if self.game_id else Tool("keep", _("Keep"), self._keep, "keep")
        if self.cursor.fork is not None:
            beside = Tool("to-game", _("To game"), self.back_to_game, "undo")
        label, icon = (_("Stop"), "close") if self.analysing else (_("Analyse"), "search")
        review = self.way_to(to.Review(self.record, self.game_id, self.board.bottom))
        width = TOUCH if is_wide(area) and area.w < 640 else 52
        header = self.header(
            Tool("analyse", label, self._toggle_analysis, icon).sized(width, TOUCH),
            Tool("review", _("Review"), review if game.moves else None, "review").sized(width, TOUCH),
            self.more_button(),
            subtitle=opening_name(game) or game.variant.short_title,
        )
        label, icon = (_("Pause"), "pause") if self.playing else (_("Play the moves"), "play")
        transport = Row(
            transport_button("first", _("First move"), self.to_ply(0), "first"),
            transport_button("previous", _("Previous move"), self.to_ply(self.cursor.ply - 1), "left"),
            transport_button("autoplay", label, self.toggle_playing if last else None, icon, primary=True),
            transport_button("next", _("Next move"), self.to_ply(self.cursor.ply + 1), "right"),
            transport_button("last", _("Last move"), self.to_ply(last), "last"),
            gap=XS,
        )
        return lay_table(
            self.stage,
            area,
            self.board,
            header=header,
            above=above,
            below=[
                near,
                Row(note, beside and beside.sized(68)).sized(height=self._note_height(area)),
            ],
            filler=self.moves.showing(self.cursor.line, self.cursor.ply),
            footer=transport,
        )
