"""The first screen: one tap starts a game with the remembered choices."""

from functools import partial

from pygame import FRect

from game.i18n import _
from game.play.seats import Computer
from game.rules import Position, Side
from game.ui import words
from game.ui.board.diagram import Diagram
from game.ui.graphics import art
from game.ui.graphics.paint import CENTRE, Painter
from game.ui.graphics.style import BODY, DISPLAY, MUTED, TITLE, XL, L, M, S
from game.ui.panels import setup
from game.ui.panels.rules_choice import variant_choice
from game.ui.panels.table import is_wide
from game.ui.shell import destinations as to
from game.ui.shell.scene import Scene
from game.ui.widgets.base import Look, Widget
from game.ui.widgets.boxes import Row, Stack
from game.ui.widgets.button import Button, IconButton, Item, Tool

NAME = "Crownhead"
_COLUMN = 420


class _Banner(Widget):
    """The logo and the name: one over the other where there is room, else side by side."""

    grows = True
    fixed_height: float | None = 48

    def draw(self, paint: Painter, look: Look) -> None:
        rect = self.rect
        if rect.h >= 170:
            size = min(190, rect.h - 92)
            top = rect.centery - (size + 76) / 2
            paint.image(art.picture("logo", round(size * paint.scale)), (rect.centerx, top + size / 2))
            paint.text(NAME, FRect(rect.x, top + size, rect.w, 50), DISPLAY, align=CENTRE)
            paint.text(_("Checkers, seven ways"), FRect(rect.x, top + size + 50, rect.w, 22), BODY, MUTED, CENTRE)
            return
        face = DISPLAY if rect.h >= 64 and rect.w >= 290 else TITLE
        size, width = min(rect.h, 2.2 * face.size), paint.fonts.width(NAME, face) + 1
        left = rect.centerx - (size + S + width) / 2
        paint.image(art.picture("logo", round(size * paint.scale)), (left + size / 2, rect.centery + 2))
        paint.text(NAME, FRect(left + size + S, rect.y, width, rect.h), face)


class MenuScene(Scene):
    name = "menu"
    first_focus = "play"

    @property
    def title(self) -> str:
        return NAME

    def enter(self) -> None:
        self.layer.focus_key = "continue" if self.stage.profile.current else self.layer.focus_key or "play"

    def on_store_changed(self) -> None:
        if self.layer.focus_key == "continue" and not self.stage.profile.current:
            self.layer.focus_key = "play"

    def leave(self) -> None:
        super().leave()
        self._end_offer()

    def _end_offer(self) -> None:
        if not self.settings.lessons_offered:
            self.stage.change(lessons_offered=True)

    def _invitation(self) -> Widget | None:
        """The unfinished game or, on the first visit only, the lessons."""
        if match := self.stage.profile.current:
            opponent = match.opponent.level.title if isinstance(match.opponent, Computer) else _("Two players")
            resume = self.way_to(to.Play(match))
            detail = f"{match.game.variant.title} · {opponent}"
            return Item("continue", _("Continue your game"), resume, "play", detail=detail, primary=True)
        if self.settings.lessons_offered:
            return None
        learn = self.way_to(to.Lesson())
        offer = Item("lessons", _("New to the game?"), learn, "learn", detail=_("Learn it in a few minutes"))
        return Row(offer, IconButton("no-lessons", _("No, thanks"), self._end_offer, "close"), gap=0)

    def _forgetting(self) -> Widget | None:
        """Once there is a game to lose."""
        stage, warning = self.stage, words.forgetting(self.stage.host.forgetting)
        if not warning or self.settings.storage_warning_seen or not (stage.profile.current or stage.profile.has_games):
            return None
        seen = IconButton("seen", _("Close"), partial(stage.toggle, "storage_warning_seen"), "close")
        return Row(Item("backup", _("Back up"), stage.back_up, "warning", detail=warning), seen, gap=0)

    def _choices(self, gap: float) -> Widget:
        sides = {"first": _("Go first"), "second": _("Go second"), "random": _("Random")}
        begin = partial(setup.begin_as_chosen, self.stage, Position.initial(self.stage.variant))
        unfinished = bool(self.stage.profile.current)
        play = Button("play", _("New game") if unfinished else _("Play"), begin, "play", primary=not unfinished).sized(
            height=44 + 1.5 * gap
        )
        return Stack(variant_choice(self), *setup.opponent_choices(self.stage, sides), play, gap=gap)

    def _places(self) -> Widget:
        return Row(
            Tool("puzzles", _("Puzzles"), self.way_to(to.Puzzles()), "puzzle"),
            Tool("learn", _("Learn"), self.way_to(to.Learn()), "learn"),
            Tool("library", _("Games"), self.way_to(to.Library()), "games"),
            Tool("statistics", _("Stats"), self.way_to(to.Statistics()), "stats"),
            Tool("settings", _("Settings"), self.way_to(to.Settings()), "settings"),
            gap=0,
        )

    def layout(self, area: FRect) -> list[Widget]:
        fonts = self.stage.fonts
        if is_wide(area) and area.h < 540:
            room = FRect(0, 0, min(area.w - 2 * M, 2 * _COLUMN), min(area.h - 2 * M, 340))
            room.center = area.center
            choices = Stack(Widget().sized(grows=True), self._choices(S), Widget().sized(grows=True), gap=0)
            root: Widget = Row(Stack(_Banner(), self._forgetting(), self._invitation(), self._places()), choices, gap=L)
            root.place(room, fonts)
            return [root]
        gap = S if area.h < 700 else 10
        column = Stack(_Banner(), self._forgetting(), self._invitation(), self._choices(gap), self._places(), gap=gap)
        room = FRect(0, 0, min(area.w - 2 * M, _COLUMN), min(area.h - 2 * S, 860))
        room.center = area.center
        size = min(area.h - 4 * XL, area.w - _COLUMN - 5 * XL)
        widgets: list[Widget] = [self.sheet.holding(column)]
        if is_wide(area) and size > 380:
            match = self.stage.profile.current
            position = match.game.position if match else Position.initial(self.stage.variant)
            board = Diagram(position, self.settings, match.near if match else Side.FIRST)
            left = area.centerx - (size + 2 * XL + _COLUMN) / 2
            board.place(FRect(left, area.centery - size / 2, size, size), fonts)
            room = FRect(left + size + 2 * XL, 0, _COLUMN, max(size, 520))
            room.centery = area.centery
            widgets.append(board)
        self.sheet.place(room, fonts)
        return widgets
