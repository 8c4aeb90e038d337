"""The player's own mistakes: what they miss most, and which are due to be tried again."""

from collections import Counter
from math import ceil

from pygame import FRect

from game.coach.mistakes import Mistake, read_mistake
from game.i18n import _, ngettext
from game.rules import Variant, short_text
from game.tasks import Task
from game.ui.graphics.paint import CENTRE, RIGHT
from game.ui.graphics.style import ACCENT, BODY, DESKTOP, HEADING, MUTED, SMALL, SMALL_STRONG, STRONG, XL, XS, M
from game.ui.panels.board_card import BoardCard
from game.ui.panels.rules_choice import variant_choice
from game.ui.panels.training import Schedule, schedule
from game.ui.shell import destinations as to
from game.ui.shell.scene import Scene
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Widget
from game.ui.widgets.boxes import Card, Padded, Row, Stack, spring
from game.ui.widgets.button import Button, Item
from game.ui.widgets.text import Bar, Picture, Text

_SITTING = 10  # exercises


def _wait(seconds: float) -> str:
    if seconds < 3600:
        count = ceil(seconds / 60)
        text = ngettext("The next is due in {count} minute", "The next is due in {count} minutes", count)
    elif seconds < 23.5 * 3600:
        count = round(seconds / 3600)
        text = ngettext("The next is due in {count} hour", "The next is due in {count} hours", count)
    else:
        count = round(seconds / 86_400)
        text = ngettext("The next is due in {count} day", "The next is due in {count} days", count)
    return text.format(count=count)


class MistakesScene(Scene):
    name = "mistakes"
    first_focus = "practise"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._counted: Variant | None = None
        self._mistakes: dict[str, Mistake] = {}
        self._schedule = Schedule([], [])

    @property
    def title(self) -> str:
        return _("Your mistakes")

    def enter(self) -> None:
        self._counted = None

    def _count(self, variant: Variant) -> Task[None]:
        training, found = self.stage.profile.training, {}
        for mistake_id in training.mistake_ids(variant):
            if mistake := training.mistake(mistake_id, read_mistake):
                found[mistake_id] = mistake
            yield
        self._mistakes, self._schedule = found, (yield from schedule(self.stage, variant))

    def _nothing_yet(self) -> list[Widget]:
        text = _(
            "When the coach has reviewed a game of yours, each mistake becomes an exercise here. "
            "It comes back until you know it."
        )
        return [
            spring(),
            Picture("faces/sage", 112),
            Text(_("No mistakes yet"), HEADING, align=CENTRE),
            Text(text, BODY, MUTED, CENTRE),
            Padded(Button("library", _("Your games"), self.way_to(to.Library()), "games"), y=XS, widest=240),
            spring(),
        ]

    def _card(self, number: int, queue: list[Mistake]) -> Widget:
        mistake, start = queue[number], queue[number].review.game.start
        played = _("In the game: {move}").format(move=short_text(start, mistake.move.move))
        practise = self.way_to(to.Recall(queue[number:] + queue[:number]))
        card = BoardCard(f"mistake-{number}", mistake.move.grade.title, practise, detail=played, mark="right")
        return card.showing(start, self.settings, start.turn)

    def _practice(self) -> list[Widget]:
        """The way in, and then the exercises of this sitting."""
        due = [name for name in self._schedule.due if name in self._mistakes]
        later = [(seconds, name) for seconds, name in self._schedule.later if name in self._mistakes]
        queue = [self._mistakes[name] for name in due or [name for _seconds, name in later]][:_SITTING]
        label = _("Practise") if due else _("Practise ahead")
        detail = _("{count} to try").format(count=len(due)) if due else _wait(later[0][0])
        begin = Item("practise", label, self.way_to(to.Recall(queue)), "play", detail=detail, primary=bool(due))
        return [begin, Stack(*(self._card(number, queue) for number in range(len(queue))), gap=XS)]

    def _summary(self) -> list[Widget]:
        kinds = Counter(mistake.kind for mistake in self._mistakes.values())
        most = max(kinds.values())
        bars = (
            Stack(
                Row(Text(_(kind), STRONG), Text(str(count), STRONG, MUTED, RIGHT).sized(44)), Bar(count / most), gap=XS
            )
            for kind, count in kinds.most_common()
        )
        note = _("One that you get right comes back after longer and longer. One that you miss comes back soon.")
        begin, cards = self._practice()
        return [
            begin,
            Card(Stack(Text(_("What you miss most"), SMALL_STRONG, ACCENT), *bars, gap=M)),
            Padded(Text(note, SMALL, MUTED), XS),
            cards,
        ]

    def layout(self, area: FRect) -> list[Widget]:
        if self._counted is not self.stage.variant:
            self._counted = self.stage.variant
            self.jobs.start("count", self._count(self._counted), lambda done: None)
        parts = [] if "count" in self.jobs else self._summary() if self._mistakes else self._nothing_yet()
        self.spreads = area.w >= DESKTOP and "count" not in self.jobs and bool(self._mistakes)
        if self.spreads:
            parts = [Row(Stack(*parts[:-1], gap=M), parts[-1], gap=XL)]
        return self.page(area, variant_choice(self), self.sheet.holding(Stack(*parts, gap=M)))
