"""The lessons, and the contents of How to play."""

from functools import partial

from pygame import FRect

from game.coach import Lesson, lessons
from game.i18n import _
from game.ui import routes, setup
from game.ui.manual import TOPICS
from game.ui.scene import Scene
from game.ui.scenes.lesson import LessonScene
from game.ui.style import ACCENT, SMALL_STRONG, XL, XS
from game.ui.widgets.base import Widget
from game.ui.widgets.boxes import Stack
from game.ui.widgets.button import Item
from game.ui.widgets.text import Text


class LearnScene(Scene):
    name = "learn"
    first_focus = "lessons"

    @property
    def title(self) -> str:
        return _("Learn")

    def _start(self, lesson: Lesson) -> None:
        self.stage.push(LessonScene(self.stage, lesson))

    def layout(self, area: FRect) -> list[Widget]:
        stage, done = self.stage, self.stage.profile.lessons_done()
        course = (
            Item(
                f"lesson-{number}",
                f"{number}. {each.title}",
                partial(self._start, each),
                mark="check" if each.id in done else "right",
            )
            for number, each in enumerate(lessons(stage.variant), 1)
        )
        topics = (
            Item(f"topic-{name}", _(topic.title), partial(routes.topic, stage, name), topic.icon, mark="right")
            for name, topic in TOPICS.items()
        )
        content = Stack(
            Item(
                "lessons",
                _("Take a lesson"),
                partial(routes.lessons, stage),
                "play",
                detail=stage.variant.title,
                primary=True,
            ),
            Stack(Text(_("How to play"), SMALL_STRONG, ACCENT), Stack(*topics, gap=XS)),
            Stack(
                Text(_("Lessons on the board"), SMALL_STRONG, ACCENT),
                setup.variant_choice(stage),
                Stack(*course, gap=XS),
            ),
            gap=XL,
        )
        return self.page(area, self.sheet.holding(content))
