"""Long work as a generator, because browsers give us no threads.

A task yields at least every millisecond or two and returns its result. To cancel one, close it or drop it.
"""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Task: TypeAlias = Generator[None, None, T]


def finish(task: Task[T]) -> T:
    """Run a task to its end, where no frame is waiting."""
    try:
        while True:
            next(task)
    except StopIteration as stop:
        result: T = stop.value
        return result
