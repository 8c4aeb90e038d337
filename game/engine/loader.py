"""The engine's data, loaded on first use and shared by every engine in the process."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from game.engine.data import archive, downloads, problems
from game.engine.data.archive import Archive, DamagedError
from game.engine.data.book import Book
from game.engine.data.tablebase import Tablebase
from game.engine.evaluation import learned, swings
from game.engine.evaluation.learned import Learned
from game.rules import AMERICAN, SPANISH, Variant
from game.tasks import Task

T = TypeVar("T")

WITH_LARGE_ENDINGS = AMERICAN, SPANISH

_loaded: dict[tuple[Variant, str], Any] = {}  # None for a file that could not be used


def evaluation(variant: Variant) -> Task[Learned | None]:
    return _load(variant, "weights", partial(learned.load, variant))


def swing_by_sum(variant: Variant) -> Task[tuple[int, ...] | None]:
    weights = None if downloads.awaited(variant, large=True) else (yield from evaluation(variant))
    return (yield from _load(variant, downloads.SWINGS, partial(swings.load, weights.patterns))) if weights else None


def tablebase(variant: Variant, *, large: bool = False) -> Task[Tablebase | None]:
    """With the large table too, if that is asked for, and the variant has one, and it has been fetched."""

    def unpack(before: list[Archive], packed: Archive) -> Task[Tablebase]:
        yield
        return Tablebase(variant.geometry, [*before, packed])

    small = yield from _load(variant, "endings", partial(unpack, []))
    if small and large and variant in WITH_LARGE_ENDINGS and not downloads.awaited(variant, large=True):
        return (yield from _load(variant, downloads.LARGE, partial(unpack, [*small.archives]))) or small
    return small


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
