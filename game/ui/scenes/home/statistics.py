"""Results against the computer, by variant and level."""

from pygame import FRect

from game.engine.levels import LEVELS, Level
from game.i18n import _, ngettext
from game.play.seats import Computer
from game.ui.graphics.paint import CENTRE, RIGHT
from game.ui.graphics.style import ACCENT, CAPTION, HEADING, INK, MUTED, SMALL, TITLE, M
from game.ui.panels.rules_choice import variant_choice
from game.ui.shell.scene import Scene
from game.ui.widgets.base import Widget
from game.ui.widgets.boxes import Card, Row, Stack
from game.ui.widgets.button import Button
from game.ui.widgets.text import Bar, Text


def _figure(value: int | None, label: str, colour: str = INK) -> Widget:
    number = Text("–" if value is None else str(value), TITLE, colour, CENTRE).sized(height=31)
    return Stack(number, Text(label, CAPTION, MUTED, CENTRE).sized(height=17), gap=0)


class StatisticsScene(Scene):
    name = "statistics"
    first_focus = "variant"

    @property
    def title(self) -> str:
        return _("Statistics")

    def _card(self, level: Level) -> Widget:
        record = self.stage.profile.statistics(self.stage.variant, Computer(level))
        games = ngettext("{count} game", "{count} games", record.played).format(count=record.played)
        heading = Row(
            Text(level.title, HEADING), Text(games if record.played else _("Not played yet"), SMALL, MUTED, RIGHT)
        )
        if not record.played:
            return Card(heading, y=M)
        results = Row(
            _figure(record.wins, _("Wins"), ACCENT),
            _figure(record.draws, _("Draws")),
            _figure(record.losses, _("Losses")),
        )
        records = Row(
            _figure(record.streak, _("Streak")),
            _figure(record.best_streak, _("Best streak")),
            _figure(record.fastest_win, _("Fastest win")),
        )
        return Card(Stack(heading, Bar(record.wins / record.played), results, records), y=M)

    def _reset(self) -> None:
        text = _("The statistics of every variant go back to zero. Your saved games stay.")
        self.confirm(_("Reset statistics?"), text, _("Reset"), self.stage.profile.reset_statistics)

    def layout(self, area: FRect) -> list[Widget]:
        note = _("The fastest win counts your own moves. A game with undo or hints sets no streak or fastest win.")
        content = Stack(
            *map(self._card, LEVELS.values()),
            Text(note, SMALL, MUTED),
            Button("reset", _("Reset statistics"), self._reset, "delete"),
        )
        return self.page(area, variant_choice(self), self.sheet.holding(content))
