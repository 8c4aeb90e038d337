"""Finished and imported games. Each has a key of its own, named after its content, so windows never collide."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING

from game.profile.documents import DamagedError, Document, field
from game.profile.entries import GAME, LibraryEntry, read_entry, read_record
from game.profile.vault import REVIEW, Vault
from game.tasks import Task, finish

if TYPE_CHECKING:
    from game.pdn import Record

CLEARED = "cleared"
_DELETED = "deleted-"


class Library:
    """Reads nothing until it is asked, so that start-up takes the same time with any number of games."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._entries: dict[str, LibraryEntry] = {}
        self._unread: list[str] | None = None  # None until the store has been listed
        self._latest = 0.0

    def refresh(self) -> None:
        self._unread = None

    def load(self) -> Task[None]:
        """Any number of these may be under way or dropped: they share the work that is left."""
        while self._unread != []:
            if self._unread is None:
                self._list()
            else:
                self.entry(self._unread.pop())
            yield

    def _list(self) -> None:
        ids = self._vault.names(GAME)
        self._entries = {game_id: entry for game_id, entry in self._entries.items() if game_id in ids}
        # A game only ever changes by being deleted or brought back, and then so does its mark.
        deleted = self._vault.names(_DELETED)
        known = {game_id for game_id, entry in self._entries.items() if entry.deleted == (game_id in deleted)}
        self._unread = list(ids - known)

    def entries(self) -> list[LibraryEntry]:
        """Deleted games' results included."""
        finish(self.load())
        return list(self._entries.values())

    def entry(self, game_id: str) -> LibraryEntry | None:
        """Read from the store, whatever is remembered."""
        entry = self._vault.get(GAME + game_id, partial(read_entry, game_id))
        if entry:
            self._entries[game_id] = entry
        else:
            self._entries.pop(game_id, None)
        return entry

    def document(self, game_id: str) -> Document | None:
        return self._vault.get(GAME + game_id, lambda document: read_entry(game_id, document) and document)

    def record(self, game_id: str) -> Record | None:
        record = self._vault.get(GAME + game_id, read_record)
        self.entry(game_id)
        return record

    def now(self) -> float:
        """The time, to the millisecond and never the same twice, since it orders the results."""
        self._latest = round(max(time.time(), self._latest + 0.001), 3)
        return self._latest

    def add(self, game_id: str, document: Document) -> bool:
        """Store a game, unless it is there already. Return whether the list has grown."""
        new, old = read_entry(game_id, document), self.document(game_id)
        if old and (new.deleted or new.imported or not read_entry(game_id, old).deleted):
            return False
        if old:  # the result stands as it was first counted
            document = {name: value for name, value in old.items() if name != "deleted"} | {"moves": document["moves"]}
        self._put(game_id, document)
        return not new.deleted

    def delete(self, game_id: str) -> None:
        """A rated game leaves its result behind, so that the statistics stay as they are."""
        self._vault.put(REVIEW + game_id, None)
        document = self.document(game_id)
        if document and read_entry(game_id, document).rated:
            self._put(game_id, {name: value for name, value in document.items() if name != "moves"} | {"deleted": True})
        else:
            self._vault.put(GAME + game_id, None)
            self._entries.pop(game_id, None)

    def _put(self, game_id: str, document: Document) -> None:
        entry = self._entries[game_id] = read_entry(game_id, document)
        self._vault.put(GAME + game_id, document)
        self._vault.put(_DELETED + game_id, {} if entry.deleted else None)

    def cleared(self) -> set[str]:
        """The matches that a reset has taken out of the statistics. Naming them needs no trust in any clock."""
        return self._vault.get(CLEARED, read_cleared) or set()

    def set_cleared(self, matches: set[str]) -> None:
        self._vault.put(CLEARED, {"matches": sorted(matches)})


def read_cleared(document: Document) -> set[str]:
    matches = field(document, "matches", list)
    if not all(isinstance(match, str) for match in matches):
        raise DamagedError("a match id is not text")
    return set(matches)
