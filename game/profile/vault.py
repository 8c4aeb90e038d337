"""Documents in a store that may fail, be shared, or hold damaged data. Nothing here raises."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from game.i18n import N_, _
from game.profile.documents import Document, NewerError, decode, digest, encode
from game.profile.store import Store, StoreError

T = TypeVar("T")

REVIEW = "review-"
_SPARE = "spare-"
_ASIDE = "aside-"
_KEPT_TWICE = ("game-", "cleared")  # what the player could never get back
_REVIEWS_FOR_A_GAME = 4
_RETRIES_AT_ONCE = 20  # a long backlog must not hold up a frame

_CANNOT_SAVE = N_("Crownhead cannot save ({cause}). You can play on, and a backup will hold everything.")
_CANNOT_READ = N_("Crownhead cannot read its saved data and perhaps cannot save ({cause}). You can play on.")
_DAMAGED = N_("Some saved data was damaged. It has been kept aside.")
_NEWER = N_("Some saved data is from a newer version of Crownhead. It has been kept for that version.")


class Vault:
    """A change that the store refuses waits in memory, is read back from there, and is tried again later."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: dict[str, str | None] = {}  # None deletes
        self._last_seen: dict[str, str | None] = {}  # for the moments when the store cannot be read
        self._damaged: set[str] = set()  # texts that are well formed but make no sense
        self._said: set[str] = set()
        self._notices: list[tuple[str, str]] = []

    @property
    def unsaved(self) -> bool:
        return bool(self._waiting)

    def is_waiting(self, key: str) -> bool:
        return key in self._waiting

    def take_notices(self) -> list[str]:
        """Translated only now, since the language is itself a saved setting."""
        notices, self._notices = self._notices, []
        return [_(message).format(cause=cause) for message, cause in notices]

    def names(self, prefix: str) -> set[str]:
        """What follows the prefix, in every key that has it."""
        try:
            keys = {key.removeprefix(_SPARE) for key in self._store.keys()}  # noqa: SIM118  a store is no dict
        except StoreError as error:
            self._say(_CANNOT_READ, error)
            keys = set()
        keys = {key for key in keys.union(self._waiting) if self._waiting.get(key, "") is not None}
        return {key.removeprefix(prefix) for key in keys if key.startswith(prefix)}

    def get(self, key: str, parse: Callable[[Document], T]) -> T | None:
        """A document as `parse` reads it, or None. It is damaged if `parse` raises `ValueError`."""
        if key in self._waiting:
            with suppress(ValueError):
                return parse(decode(self._waiting[key] or ""))
            return None
        for place in _places(key):
            text = self._read(place)
            if text is None:
                continue
            try:
                value = parse(decode(text))
            except NewerError:
                self._say(_NEWER)
                return None
            except ValueError:
                self._say(_DAMAGED)
                self._damaged.add(text)
                with suppress(StoreError):
                    self._set_aside(place, text)
                    self._store.delete(place)
                continue
            if place != key:
                with suppress(StoreError):
                    self._apply(key, text)
            return value
        return None

    def put(self, key: str, document: Document | None) -> None:
        """Store a document, or delete the key."""
        self._waiting.pop(key, None)
        self._waiting[key] = None if document is None else encode(document)
        if self._try(key):
            self.retry()

    def retry(self) -> None:
        for key in list(islice(self._waiting, _RETRIES_AT_ONCE)):
            if key in self._waiting and not self._try(key):
                self._waiting[key] = self._waiting.pop(key)  # to the back, where it blocks nothing else

    def _read(self, key: str) -> str | None:
        try:
            text = self._store.read(key)
        except StoreError as error:
            self._say(_CANNOT_READ, error)
            return self._last_seen.get(key)
        return self._saw(key, text)

    def _saw(self, key: str, text: str | None) -> str | None:
        if "-" not in key:  # one of the few keys that are changed in place
            self._last_seen[key] = text
        return text

    def _try(self, key: str) -> bool:
        text = self._waiting[key]
        try:
            self._apply(key, text)
        except StoreError as error:
            if not (key.startswith(_KEPT_TWICE) and self._apply_in_place_of_reviews(key, text)):
                self._say(_CANNOT_SAVE, error)
                return False
        self._saw(key, self._waiting.pop(key))
        return True

    def _apply(self, key: str, text: str | None) -> None:
        # The spare is written last and deleted first, so one that stands alone is always wanted.
        for place in _places(key)[:: -1 if text is None else 1]:
            old = self._store.read(place)
            if old == text:
                continue
            if old is not None and (fault := self._fault(old)):
                self._say(fault)
                self._set_aside(place, old)
            if text is None:
                self._store.delete(place)
            else:
                self._store.write(place, text)

    def _fault(self, text: str) -> str | None:
        try:
            decode(text)
        except ValueError as error:
            return _NEWER if isinstance(error, NewerError) else _DAMAGED
        return _DAMAGED if text in self._damaged else None

    def _set_aside(self, key: str, text: str) -> None:
        self._store.write(f"{_ASIDE}{key}-{digest(text)}", text)

    def _apply_in_place_of_reviews(self, key: str, text: str | None) -> bool:
        """Make room at the cost of what can be computed again. If room was not the trouble, the reviews go back."""
        dropped = {}
        with suppress(StoreError):
            reviews = [name for name in self._store.keys() if name.startswith(REVIEW)]  # noqa: SIM118
            for review in reviews[:_REVIEWS_FOR_A_GAME]:
                dropped[review] = self._store.read(review)
                self._store.delete(review)
                with suppress(StoreError):
                    self._apply(key, text)
                    return True
        for review, old in dropped.items():
            with suppress(StoreError):
                self._apply(review, old)
        return False

    def _say(self, message: str, cause: object = "") -> None:
        """Neither the same trouble nor the same cause is told twice."""
        reason = str(cause).rstrip(".")
        if self._said.isdisjoint((message, reason or message)):
            self._said.update((message, reason or message))
            self._notices.append((message, reason))


def _places(key: str) -> tuple[str, ...]:
    return (key, _SPARE + key) if key.startswith(_KEPT_TWICE) else (key,)
