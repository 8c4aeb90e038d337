"""Choosing a puzzle: today's, the next unsolved one, or any."""

from functools import partial

from pygame import FRect

from game.coach.puzzles.collection import Difficulty, Puzzle, next_puzzle, puzzles
from game.i18n import _
from game.profile import Settings
from game.ui import words
from game.ui.board.miniature import draw_miniature
from game.ui.graphics import style
from game.ui.graphics.paint import Painter
from game.ui.graphics.style import XS
from game.ui.panels.daily import daily_card
from game.ui.panels.preview import Preview, preview_of
from game.ui.panels.rules_choice import variant_choice
from game.ui.shell import destinations as to
from game.ui.shell.scene import Scene
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Action, Widget
from game.ui.widgets.boxes import Row, Stack
from game.ui.widgets.button import Button, Item
from game.ui.widgets.choice import Choice
from game.ui.widgets.rows import CellList


class _Tile(Button):
    colour = style.SURFACE
    previewed = False

    def __init__(self, number: int, puzzle: Puzzle, settings: Settings, action: Action, *, solved: bool) -> None:
        super().__init__("puzzle", str(number), action)
        self._puzzle, self._settings, self._solved = puzzle, settings, solved

    @property
    def spoken(self) -> str:
        return super().spoken + ". " + _("Solved!") if self._solved else super().spoken

    def draw_face(self, paint: Painter, ink: str) -> None:
        rect, position = self.rect, self._puzzle.position
        size = min(rect.w - 12, rect.h - 30)
        board = FRect(rect.centerx - size / 2, rect.y + 6, size, size)
        draw_miniature(paint, board, position, self._settings, position.turn)
        paint.text(self.label, FRect(board.x + 2, rect.bottom - 22, size - 20, 18), style.SMALL_STRONG, ink)
        if self._solved:
            paint.icon("check", (board.right - 9, rect.bottom - 13), style.GOOD, 16)
        if self.previewed:
            paint.box(rect, style.ACCENT, line=1.5)


class PuzzlesScene(Scene):
    name = "puzzles"
    first_focus = "daily"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.difficulty = Difficulty.EASY
        self.grid = CellList("all", self._cell, 126, gap=XS)
        self._preview = Preview(self.grid)
        self._shown: list[tuple[int, Puzzle]] = []
        self._solved: set[str] = set()

    @property
    def title(self) -> str:
        return _("Puzzles")

    def _open(self, puzzle: Puzzle) -> None:
        self.stage.navigator.go(to.Puzzle(puzzle))

    def _choose(self, name: str) -> None:
        self.difficulty = Difficulty[name.upper()]
        self.grid.follow(0)

    def _cell(self, index: int) -> Widget:
        number, puzzle = self._shown[index]
        action = self._preview.opening(index, partial(self._open, puzzle))
        tile = _Tile(number, puzzle, self.settings, action, solved=puzzle.id in self._solved)
        tile.previewed = self._preview.shows(index)
        return tile

    def _beside(self, area: FRect) -> Widget | None:
        if (index := self._preview.follow(area)) is None:
            return None
        number, puzzle = self._shown[index]
        position, title = puzzle.position, _("Puzzle {number}").format(number=number)
        detail = f"{words.to_move(position, self.settings)} · {puzzle.difficulty.title}"
        solve = Button("solve", _("Solve"), partial(self._open, puzzle), "play", primary=True)
        return preview_of(area, (position, position.turn), self.settings, title, detail, solve)

    def layout(self, area: FRect) -> list[Widget]:
        variant, self._solved = self.stage.variant, self.stage.profile.solved_puzzles()
        every = puzzles(variant)
        self._shown = [(number, each) for number, each in enumerate(every, 1) if each.difficulty is self.difficulty]
        self.grid.columns = 3 if area.w < 440 else 4 if area.w < 600 else 5
        following = next_puzzle(variant, self._solved, difficulty=self.difficulty) or next_puzzle(variant, self._solved)
        tally = _("{solved} of {total} solved").format(
            solved=sum(each.id in self._solved for each in every), total=len(every)
        )
        action = partial(self._open, following) if following else None
        starts = (
            daily_card(self, "daily").sized(height=72),
            Item("next", _("Next puzzle"), action, "puzzle", detail=tally, mark="right"),
        )
        grades = {each.name.lower(): each.title for each in Difficulty}
        return self.page(
            area,
            variant_choice(self),
            Row(*starts) if area.w >= 560 else Stack(*starts),
            Choice("difficulty", _("Difficulty"), grades, self.difficulty.name.lower(), self._choose),
            self.grid.counting(len(self._shown)),
            beside=self._beside(area),
        )
