"""Any game, move by move, with analysis on request."""

from functools import partial

import pygame
from pygame import FRect

from game.coach import Evaluation, analyse
from game.i18n import _
from game.pdn import Record
from game.rules import Side
from game.ui import routes, words
from game.ui.panel import plates
from game.ui.records import confirm_deletion
from game.ui.stage import Stage
from game.ui.stepping import SteppingScene, line_text, transport_button
from game.ui.style import DISABLED, INK, MUTED, SMALL, STRONG, TOUCH, XS
from game.ui.table import is_wide, lay_table
from game.ui.widgets.base import Action, Widget
from game.ui.widgets.boxes import Padded, Row, Stack, spring
from game.ui.widgets.button import Tool
from game.ui.widgets.text import Bar, Text

_LONGEST_COMMENT = 4000  # characters shown; the record keeps the whole


class ReplayScene(SteppingScene):
    name = "replay"

    def __init__(self, stage: Stage, record: Record, game_id: str | None, bottom: Side) -> None:
        super().__init__(stage, record, game_id, bottom)
        self.analysing = False
        self.evaluation: Evaluation | None = None  # of the position shown
        self._first_movers_chances = 0.5  # stays while the next position is searched, so the bar does not flicker

    @property
    def title(self) -> str:
        return _("Replay")

    # Analysis

    def go(self, ply: int, *, playing: bool = False) -> None:
        self.evaluation = None
        super().go(ply, playing=playing)

    @property
    def analysis_shown(self) -> bool:
        return self.analysing or self.fork is not None

    def on_rest(self) -> None:
        super().on_rest()
        if self.analysis_shown and not self.here.outcome:
            self.jobs.start(
                "analysis", analyse(self.stage.engine(self.line.variant), self.here, self._hear), self._hear
            )

    def _hear(self, evaluation: Evaluation) -> None:
        self.evaluation, self._first_movers_chances = evaluation, evaluation.chances
        if "show" not in self.jobs:  # the first depths come far faster than anyone reads
            self.after("show", 0.15, self.refresh)

    def _toggle_analysis(self) -> None:
        self.analysing = not self.analysing
        self.go(self.ply)

    def _assessment(self, evaluation: Evaluation) -> str:
        names = words.side_names(self.line.variant, self.settings)
        if evaluation.exact:
            return evaluation.sentence(names)
        percent = min(99, round(100 * max(evaluation.chances, 1 - evaluation.chances)))
        if percent < 55:
            return _("About level")
        return _("{side} is ahead: {percent}%").format(side=names[evaluation.chances < 0.5], percent=percent)

    def analysis_note(self) -> list[Widget]:
        here = self.here
        if outcome := here.outcome:
            who = words.verdict(here.variant, outcome.winner, self.settings)
            return [Text(who, STRONG), Text(words.cause(here.variant, outcome, self.settings), SMALL, MUTED)]
        light = self._first_movers_chances
        if words.is_dark(here.variant, Side.FIRST, self.settings):
            light = 1 - light
        found = self.evaluation
        self.board.arrows = found.line[:1] if found and not self.playing else ()
        return [
            Text(self._assessment(found) if found else _("Thinking…"), STRONG).sized(height=21),
            Bar(light, INK, DISABLED),
            Text(line_text(here, found.line, 4) if found else "", SMALL, MUTED).sized(height=18),
        ]

    def note(self, lines: list[Widget]) -> Widget:
        """The words under the board, which scroll when there are many."""
        return self.sheet.holding(Padded(Stack(spring(), Stack(*lines, gap=2), spring(), gap=0), XS))

    # The record

    def _story(self) -> list[Widget]:
        """The move, and what the record says at this point."""
        record, game = self.record, self.record.game
        lines = [record.comments.get(self.ply, "")[:_LONGEST_COMMENT]]
        if not self.ply:
            facts = (record.tags.get(tag, "") for tag in ("Event", "Site", "Date"))
            lines.insert(0, " · ".join(fact[:200] for fact in facts if fact.strip("?.- ")))
        if self.ply in (0, len(game.moves)) and record.result != "*":
            outcome = game.outcome
            why = (
                words.cause(game.variant, outcome, self.settings) if outcome and outcome.winner is record.winner else ""
            )
            lines.append(f"{words.verdict(game.variant, record.winner, self.settings)}. {why if self.ply else ''}")
        text = "\n".join(filter(None, lines))
        return [Text(self.move_title(), STRONG), *([Text(text, SMALL, MUTED)] if text else [])]

    def _keep(self) -> None:
        self.game_id = self.stage.profile.keep(self.record)
        self.stage.toast(_("Kept under Games."))

    def menu_entries(self) -> list[Widget | None]:
        entries = super().menu_entries()
        if self.game_id:
            delete = partial(confirm_deletion, self, self.game_id, self.stage.pop)
            entries.append(self.menu_item("delete", _("Delete"), delete, "delete"))
        return entries

    def shortcuts(self) -> dict[int, Action | None]:
        return super().shortcuts() | {pygame.K_a: self._toggle_analysis}

    def layout(self, area: FRect) -> list[Widget]:
        game, last = self.record.game, len(self.line.moves)
        sides = words.side_names(game.variant, self.settings)
        first, second = (name.strip("? ") or side for name, side in zip(self.record.players, sides, strict=True))
        far, near = plates(self.board, (first, second), area)
        self.board.inviting = self.analysis_shown
        note = self.note(self.analysis_note() if self.analysis_shown else self._story())
        beside = None if self.game_id else Tool("keep", _("Keep"), self._keep, "keep")
        if self.fork is not None:
            beside = Tool("to-game", _("To game"), self.back_to_game, "undo")
        label, icon = (_("Stop"), "close") if self.analysing else (_("Analyse"), "search")
        review = partial(routes.review, self.stage, self.record, self.game_id, self.board.bottom)
        header = self.header(
            Tool("analyse", label, self._toggle_analysis, icon).sized(52, TOUCH),
            Tool("review", _("Review"), review if game.moves else None, "review").sized(52, TOUCH),
            self.more_button(),
            subtitle=words.short_title(game.variant),
        )
        label, icon = (_("Pause"), "pause") if self.playing else (_("Play the moves"), "play")
        transport = Row(
            transport_button("first", _("First move"), self.to(0), "first"),
            transport_button("previous", _("Previous move"), self.to(self.ply - 1), "left"),
            transport_button("autoplay", label, self.toggle_playing if last else None, icon, primary=True),
            transport_button("next", _("Next move"), self.to(self.ply + 1), "right"),
            transport_button("last", _("Last move"), self.to(last), "last"),
            gap=XS,
        )
        spare = area.h - 330 if is_wide(area) else area.h - area.w - 230
        note_height = min(max(58, spare), 190 if self.record.comments else 86)
        return lay_table(
            self.stage,
            area,
            self.board,
            header=header,
            above=[far],
            below=[
                near,
                Row(note, beside and beside.sized(68)).sized(height=note_height),
            ],
            filler=self.moves.showing(self.line, self.ply),
            footer=transport,
        )
