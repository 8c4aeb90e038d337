"""A scene's long work and its timers."""

from collections.abc import Callable
from typing import Any, TypeVar

from game.tasks import Task

T = TypeVar("T")


class Jobs:
    """Each has a name, and starting one replaces any other of that name."""

    def __init__(self) -> None:
        self._tasks: dict[str, tuple[Task[Any], Callable[[Any], object]]] = {}
        self._timers: dict[str, tuple[float, Callable[[], object]]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._tasks or name in self._timers

    @property
    def working(self) -> bool:
        return bool(self._tasks)

    @property
    def waiting(self) -> bool:
        return bool(self._timers)

    def start(self, name: str, task: Task[T], done: Callable[[T], object] = lambda result: None) -> None:
        self._tasks[name] = task, done

    def at(self, name: str, time: float, action: Callable[[], object]) -> None:
        self._timers[name] = time, action

    def cancel(self, *names: str) -> None:
        """Those named, or all. A task is only dropped, so its owner may start it again where it stopped."""
        for name in names or (*self._tasks, *self._timers):
            self._tasks.pop(name, None)
            self._timers.pop(name, None)

    def ring(self, now: float) -> bool:
        """Run the timer that is due first, if one is. Return whether it was."""
        due = min(self._timers, key=lambda name: self._timers[name][0], default=None)
        if due is None or self._timers[due][0] > now:
            return False
        self._timers.pop(due)[1]()
        return True

    def work(self, deadline: float, stopwatch: Callable[[], float]) -> bool:
        """Advance the newest task until the deadline. Return whether it ended."""
        if not self._tasks:
            return False
        name, (task, done) = next(reversed(self._tasks.items()))
        try:
            next(task)
            while stopwatch() < deadline:
                next(task)
        except StopIteration as stop:
            del self._tasks[name]
            done(stop.value)
            return True
        return False
