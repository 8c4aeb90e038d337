"""The player's own games, and the ways in and out."""

from functools import partial

import pygame
from pygame import FRect

from game.i18n import _
from game.pdn import Record, file_name
from game.profile import LibraryEntry
from game.rules import Position
from game.ui import words
from game.ui.graphics.paint import CENTRE
from game.ui.graphics.style import BAD, BODY, GOOD, HEADING, INK, MUTED, XS
from game.ui.panels import setup
from game.ui.panels.game_row import ROW_HEIGHT, GameRow, score_text
from game.ui.panels.records import confirm_deletion, export_items
from game.ui.shell import destinations as to
from game.ui.shell.scene import Scene
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Action, Widget
from game.ui.widgets.boxes import Row, Stack, spring
from game.ui.widgets.button import Tool
from game.ui.widgets.rows import CellList
from game.ui.widgets.text import Picture, Text


class LibraryScene(Scene):
    name = "library"
    first_focus = "games"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.entries: list[LibraryEntry] = []
        self.list = CellList("games", self._row, ROW_HEIGHT, gap=XS)

    @property
    def title(self) -> str:
        return _("Your games")

    def enter(self) -> None:
        self.jobs.start("load", self.stage.profile.load())

    def _row(self, index: int) -> Widget:
        entry = self.entries[index]
        badge = score_text(entry.result), INK
        if entry.imported:
            title = " – ".join(filter(None, entry.players)) or entry.event or _("Imported game")
        else:
            title = words.opponent(entry.opponent)
            if entry.human is not None and entry.winner is not None:
                badge = (_("Won"), GOOD) if entry.winner is entry.human else (_("Lost"), BAD)
        detail = " · ".join(filter(None, [entry.date, entry.variant.short_title]))
        if entry.resumable:
            detail = " · ".join([_("Unfinished"), detail])
        action = self._offer if entry.resumable else self._open
        return GameRow(badge, title, detail, partial(action, entry), ("more", partial(self._offer, entry)))

    def _record(self, entry: LibraryEntry) -> Record | None:
        record = self.stage.profile.record(entry.id)
        if record is None:
            self.stage.toast(_("That game cannot be read any more."))
        return record

    def _open(self, entry: LibraryEntry) -> None:
        if record := self._record(entry):
            self.stage.navigator.go(to.Replay(record, entry.id, entry.near))

    def _take_up(self, entry: LibraryEntry) -> None:
        if match := self.stage.profile.take_up(entry.id):
            setup.switch_to(self.stage, match)

    def _delete(self, entry: LibraryEntry) -> None:
        confirm_deletion(self, entry.id, self.refresh)

    def _offer(self, entry: LibraryEntry) -> None:
        if record := self._record(entry):
            replay = self.menu_item("replay", _("Replay"), partial(self._open, entry), "play")
            delete = self.menu_item("delete", _("Delete"), partial(self._delete, entry), "delete")
            go_on = self.menu_item("continue", _("Continue your game"), partial(self._take_up, entry), "again")
            self.open_menu(
                _("Game"), lambda: [go_on if entry.resumable else None, replay, *export_items(self, record), delete]
            )

    def _export_all(self) -> None:
        host, profile = self.stage.host, self.stage.profile

        def save(text: str) -> None:
            host.save_file(file_name("Crownhead"), text.encode())

        self.open_menu(
            _("Export all"),
            lambda: [
                self.menu_item(
                    "export",
                    _("Save as a PDN file"),
                    lambda: self.stage.chores.start("export", profile.export(), save),
                    "export",
                ),
                self.menu_item(
                    "copy",
                    _("Copy as PDN"),
                    lambda: self.stage.chores.start("export", profile.export(), host.copy),
                    "copy",
                ),
            ],
        )

    def shortcuts(self) -> dict[int, Action | None]:
        return {pygame.K_DELETE: partial(self._delete, self.entries[self.list.cursor]) if self.entries else None}

    def layout(self, area: FRect) -> list[Widget]:
        stage, loading = self.stage, "load" in self.jobs
        self.entries = self.entries if loading else stage.profile.library()
        body: Widget = self.list.counting(len(self.entries))
        if not self.entries:
            invitation = _("Every game that you finish is kept here. You can also open or paste PDN games, or a FEN.")
            empty = [
                Picture("icons/games", 48, MUTED),
                Text(_("No games yet"), HEADING, align=CENTRE),
                Text(invitation, BODY, MUTED, CENTRE),
            ]
            body = Stack(spring(), *([] if loading else empty), spring()).sized(grows=True)
        tools = Row(
            Tool("open", _("Open file"), stage.host.pick_file, "open"),
            Tool("paste", _("Paste"), stage.host.paste, "paste"),
            Tool(
                "editor",
                _("Set up"),
                self.way_to(to.Editor(stage.last_set_up or Position.initial(stage.variant))),
                "edit",
            ),
            Tool("export-all", _("Export all"), self._export_all if self.entries else None, "export"),
            gap=0,
        )
        return self.page(area, body, tools)
