"""Everything in one file. Restoring only ever adds, so it is safe at any time and a second time changes nothing."""

import re
import time
from collections import Counter
from typing import NamedTuple

from game.i18n import _
from game.profile.documents import KEY, Document, NewerError, decode, encode, field
from game.profile.entries import GAME, read_entry, read_record
from game.profile.library import CLEARED, Library, read_cleared
from game.profile.match import CURRENT, read_match
from game.profile.settings import SETTINGS, check_choices
from game.profile.vault import REVIEW, Vault
from game.tasks import Task

# Progress is a set of keys with nothing in them, which any two windows or devices can unite.
PUZZLE, DAILY, LESSON = "puzzle-", "daily-", "lesson-"

_SIGNATURE = re.compile(r'\ufeff?\s*\{.{0,200}?"crownhead"\s*:\s*"backup"', re.DOTALL)


class BackupError(ValueError):
    """A file that cannot be restored. The message names the cause, in the player's language."""


class Restored(NamedTuple):
    """How much was new here, and how many damaged parts were passed over."""

    games: int = 0
    puzzles: int = 0
    lessons: int = 0
    skipped: int = 0


def backup_name() -> str:
    return time.strftime("crownhead-backup-%Y-%m-%d.json")


def is_backup(data: bytes) -> bool:
    """Whether a file means to be a backup, even a damaged or a newer one."""
    return bool(_SIGNATURE.match(_text(data[:1000])))


def write_backup(vault: Vault, library: Library) -> bytes:
    documents: dict[str, Document | None] = {}
    for key in sorted(vault.names("")):
        if key.startswith(GAME):
            documents[key] = library.document(key.removeprefix(GAME))
        elif key.startswith((PUZZLE, DAILY, LESSON)):
            documents[key] = {}
        elif key in (SETTINGS, CURRENT, CLEARED) or key.startswith(REVIEW):
            documents[key] = vault.get(key, dict)
    readable = {key: document for key, document in documents.items() if document is not None}
    return encode({"crownhead": "backup", "documents": readable}).encode()


def restore(vault: Vault, library: Library, data: bytes) -> Task[Restored]:
    documents = _read_backup(data)
    yield from library.load()
    known = {entry.match for entry in library.entries()}
    current = vault.get(CURRENT, read_match)
    playing = {current.id} if current else set()
    present = vault.names("")
    counts = Counter[str]()
    try:
        cleared_there = read_cleared(documents.pop(CLEARED, {"matches": []}))
    except ValueError:
        cleared_there, counts["skipped"] = set(), 1
    # A result counts afterwards if it counted on either side. This comes first, in case the rest is cut short.
    _clear(library, library.cleared() | (cleared_there - known))
    counted = set()
    for key, document in sorted(documents.items(), key=lambda item: not item[0].startswith(GAME)):
        yield
        try:
            field(documents, key, dict)
            if not KEY.fullmatch(key):
                counts["skipped"] += 1
            elif key.startswith(GAME):
                read_record(document)
                entry = read_entry(key.removeprefix(GAME), document)
                if not (entry.resumable and entry.match in known | playing):  # else it has been played on since
                    counts[GAME] += library.add(entry.id, document)
                if entry.rated:
                    counted.add(entry.match)
            elif key == SETTINGS:
                vault.put(key, check_choices(document) | (vault.get(key, check_choices) or {}))
            elif key == CURRENT:
                if read_match(document).id not in known and not vault.get(key, read_match):
                    vault.put(key, document)
            elif key.startswith((PUZZLE, DAILY, LESSON, REVIEW)) and key not in present:
                vault.put(key, document)
                counts[key[: key.index("-") + 1]] += 1
        except ValueError:
            counts["skipped"] += 1
    _clear(library, library.cleared() - (counted - cleared_there))
    return Restored(counts[GAME], counts[PUZZLE], counts[LESSON], counts["skipped"])


def _clear(library: Library, matches: set[str]) -> None:
    if matches != library.cleared():
        library.set_cleared(matches)


def _read_backup(data: bytes) -> Document:
    if not is_backup(data):
        raise BackupError(_("This file is not a Crownhead backup."))
    try:
        documents: Document = field(decode(_text(data)), "documents", dict)
    except NewerError:
        raise BackupError(_("This backup is from a newer version of Crownhead. Update, then restore it.")) from None
    except ValueError:
        raise BackupError(_("This backup is damaged or incomplete, so nothing was changed.")) from None
    return documents


def _text(data: bytes) -> str:
    """We write ASCII, but an editor on Windows may have saved it again."""
    return data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8", "replace")
