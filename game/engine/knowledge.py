"""The engine's data, loaded on first use and shared by every engine in the process."""

from collections.abc import Callable
from typing import Any, TypeVar

from game.engine import archive, learned, problems
from game.engine.archive import Archive, DamagedError
from game.engine.book import Book
from game.engine.endings import Endings
from game.engine.learned import Learned
from game.rules import Variant
from game.tasks import Task

T = TypeVar("T")

_loaded: dict[tuple[Variant, str], Any] = {}  # None for a file that could not be used


def evaluation(variant: Variant) -> Task[Learned | None]:
    return _load(variant, "weights", learned.load)


def endings(variant: Variant) -> Task[Endings | None]:
    def unpack(packed: Archive) -> Task[Endings]:
        yield
        return Endings(packed)

    return _load(variant, "endings", unpack)


def book(variant: Variant) -> Task[Book | None]:
    def unpack(packed: Archive) -> Task[Book]:
        return Book(bytes((yield from packed.whole())))

    return _load(variant, "book", unpack)


def _load(variant: Variant, kind: str, unpack: Callable[[Archive], Task[T]]) -> Task[T | None]:
    if (variant, kind) not in _loaded:
        try:
            data = yield from unpack((yield from archive.read(archive.path_of(variant, kind))))
        except (OSError, DamagedError):
            data = None
            problems.report()
        _loaded.setdefault((variant, kind), data)
    result: T | None = _loaded[variant, kind]
    return result
