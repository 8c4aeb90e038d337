"""Lessons, played on the board. The learner is always the first mover."""

from typing import NamedTuple

from game.coach.puzzle import Answer
from game.i18n import _
from game.rules import Move, Position


class Step(NamedTuple):
    """One move for the learner. The texts are in English, for `_`."""

    instruction: str
    position: Position
    accepted: tuple[Move, ...]
    reply: Move | None
    praise: str


class Lesson(NamedTuple):
    id: str
    english_title: str
    steps: tuple[Step, ...]

    @property
    def title(self) -> str:
        return _(self.english_title)


class Tutor:
    """After a right move, `position` shows it and its reply until `advance` sets up the next step."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.number = 1
        self.position = self._step.position

    @property
    def _step(self) -> Step:
        return self.lesson.steps[self.number - 1]

    @property
    def instruction(self) -> str:
        return _(self._step.instruction)

    @property
    def praise(self) -> str:
        """Empty where the next step simply plays on."""
        return self._step.praise and _(self._step.praise)

    @property
    def correction(self) -> str:
        return _("That move is allowed, but it is not the one. Try again.")

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._step.accepted

    def play(self, move: Move) -> Answer:
        step = self._step
        if move not in step.accepted:
            return Answer(right=False)
        self.position = step.position.after(move)
        if step.reply:
            self.position = self.position.after(step.reply)
        return Answer(True, step.reply, self.number == len(self.lesson.steps))

    def advance(self) -> None:
        self.number = min(self.number + 1, len(self.lesson.steps))
        self.position = self._step.position
