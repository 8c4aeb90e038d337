"""The engine's data, loaded on first use and shared by every engine in the process."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from game.engine.data import archive, downloads, problems
from game.engine.data.archive import Archive, DamagedError
from game.engine.data.book import Book
from game.engine.data.tablebase import Tablebase
from game.engine.evaluation import learned
from game.engine.evaluation.learned import Learned
from game.rules import Variant
from game.tasks import Task

T = TypeVar("T")

_loaded: dict[tuple[Variant, str], Any] = {}  # None for a file that could not be used


def evaluation(variant: Variant) -> Task[Learned | None]:
    return _load(variant, "weights", partial(learned.load, variant))


def tablebase(variant: Variant) -> Task[Tablebase | None]:
    def unpack(packed: Archive) -> Task[Tablebase]:
        yield
        return Tablebase(variant.geometry, packed)

    return _load(variant, "endings", unpack)


def book(variant: Variant) -> Task[Book | None]:
    def unpack(packed: Archive) -> Task[Book]:
        return Book(variant.geometry, bytes((yield from packed.whole())))

    return _load(variant, "book", unpack)


def _load(variant: Variant, kind: str, unpack: Callable[[Archive], Task[T]]) -> Task[T | None]:
    if (variant, kind) not in _loaded:
        if downloads.awaited(variant):
            return None
        try:
            data = yield from unpack((yield from archive.read(archive.path_of(variant, kind))))
        except (OSError, DamagedError):
            data = None
            problems.report()
        _loaded.setdefault((variant, kind), data)
    result: T | None = _loaded[variant, kind]
    return result
