"""One page of How to play."""

from pygame import FRect

from game.coach.manual.pages import Section
from game.coach.manual.topics import TOPICS
from game.i18n import _
from game.ui.board.diagram import Diagram
from game.ui.graphics.style import ACCENT, HEADING, XL, S
from game.ui.shell.scene import Scene
from game.ui.shell.shortcuts import shortcut_table
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Widget
from game.ui.widgets.boxes import Card, Padded, Stack
from game.ui.widgets.text import Text


class TopicScene(Scene):
    name = "topic"

    def __init__(self, stage: Stage, topic: str) -> None:
        super().__init__(stage)
        self.topic = topic

    @property
    def title(self) -> str:
        return _(TOPICS[self.topic].title)

    def enter(self) -> None:
        self.stage.announce(" ".join(f"{_(part.heading)}. {_(part.text)}" for part in TOPICS[self.topic].sections))

    def _section(self, section: Section) -> Widget:
        diagram = None
        if example := section.example:
            position, arrows = example.read()
            settings = self.settings._replace(square_numbers=True) if self.topic == "notation" else self.settings
            diagram = Padded(
                Diagram(position, settings, arrows=arrows), y=S, widest=360 if self.topic == "notation" else 280
            )
        return Stack(Text(_(section.heading), HEADING, ACCENT), Text(_(section.text)), diagram, gap=6)

    def layout(self, area: FRect) -> list[Widget]:
        keys = Card(shortcut_table()) if self.topic == "controls" else None
        content = Stack(*map(self._section, TOPICS[self.topic].sections), keys, gap=XL)
        return self.page(area, self.sheet.holding(Padded(content, S, S)))
