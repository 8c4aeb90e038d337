"""Choosing a puzzle: today's, the next unsolved one, or any."""

from datetime import date
from functools import partial

from pygame import FRect

from game.coach.puzzles.collection import Difficulty, Puzzle, daily_puzzle, next_puzzle, puzzles
from game.i18n import _, ngettext
from game.ui.graphics.style import TOUCH, XS
from game.ui.panels.rules_choice import variant_choice
from game.ui.shell import destinations as to
from game.ui.shell.scene import Scene
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Widget
from game.ui.widgets.boxes import Row, Stack
from game.ui.widgets.button import Button, Item
from game.ui.widgets.choice import Choice
from game.ui.widgets.rows import CellList


class PuzzlesScene(Scene):
    name = "puzzles"
    first_focus = "daily"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.difficulty = Difficulty.EASY
        self.grid = CellList("all", self._cell, TOUCH, gap=XS)
        self._shown: list[tuple[int, Puzzle]] = []
        self._solved: set[str] = set()

    @property
    def title(self) -> str:
        return _("Puzzles")

    def _open(self, puzzle: Puzzle, day: date | None = None) -> None:
        self.stage.navigator.go(to.Puzzle(puzzle, day))

    def _choose(self, name: str) -> None:
        self.difficulty = Difficulty[name.upper()]
        self.grid.follow(0)

    def _cell(self, index: int) -> Widget:
        number, puzzle = self._shown[index]
        solved = puzzle.id in self._solved
        return Button("puzzle", str(number), partial(self._open, puzzle), "check" if solved else "", primary=solved)

    def _daily(self) -> Widget:
        today, profile = date.today(), self.stage.profile
        streak = profile.daily_streak(today)
        detail = ngettext("Streak: {count} day", "Streak: {count} days", streak).format(count=streak)
        action = partial(self._open, daily_puzzle(self.stage.variant, today), today)
        mark = "check" if profile.daily_solved(today) else "right"
        return Item(
            "daily", _("Daily puzzle"), action, "day", detail=detail if streak else _("Start a streak"), mark=mark
        )

    def layout(self, area: FRect) -> list[Widget]:
        variant, self._solved = self.stage.variant, self.stage.profile.solved_puzzles()
        every = puzzles(variant)
        self._shown = [(number, each) for number, each in enumerate(every, 1) if each.difficulty is self.difficulty]
        self.grid.columns = 4 if area.w < 400 else 5 if area.w < 600 else 7
        following = next_puzzle(variant, self._solved, difficulty=self.difficulty) or next_puzzle(variant, self._solved)
        tally = _("{solved} of {total} solved").format(
            solved=sum(each.id in self._solved for each in every), total=len(every)
        )
        action = partial(self._open, following) if following else None
        starts = self._daily(), Item("next", _("Next puzzle"), action, "puzzle", detail=tally, mark="right")
        grades = {each.name.lower(): each.title for each in Difficulty}
        return self.page(
            area,
            variant_choice(self),
            Row(*starts) if area.w >= 560 else Stack(*starts),
            Choice("difficulty", _("Difficulty"), grades, self.difficulty.name.lower(), self._choose),
            self.grid.counting(len(self._shown)),
        )
