"""One player's saved state."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from game.play.match import Match
from game.play.seats import Seat
from game.profile import backup
from game.profile.backup import DAILY, LESSON, PUZZLE, Restored
from game.profile.documents import Document, field
from game.profile.entries import GAME, LibraryEntry, imported_document, played_document
from game.profile.library import Library
from game.profile.match import CURRENT, match_document, read_match
from game.profile.settings import SETTINGS, Settings, allows, check_choices, settings_of
from game.profile.statistics import Statistics, tally
from game.profile.store import Store
from game.profile.vault import REVIEW, Vault
from game.rules import Variant
from game.tasks import Task

if TYPE_CHECKING:
    from datetime import date

    from game.pdn import Record


class Profile:
    """Every change is saved at once. No fault of the store is ever raised: see `take_notices`."""

    settings: Settings
    current: Match | None  # the unfinished game

    def __init__(self, store: Store) -> None:
        self._vault = Vault(store)
        self._library = Library(self._vault)
        self._taken_up: dict[str, str] = {}  # match id to library id
        self._marks: dict[str, set[str]] = {}
        self.refresh()

    def refresh(self) -> None:
        """Take in what another window has written, and try again to save what could not be saved."""
        self._vault.retry()
        self._library.refresh()
        self._marks.clear()
        self.settings = settings_of(self._vault.get(SETTINGS, check_choices) or {})
        self.current = self._vault.get(CURRENT, read_match)
        if self.current and self.current.game.outcome:
            self.save_match(self.current)

    def take_notices(self) -> list[str]:
        """What the player has yet to be told about the store. Each kind of trouble is told once."""
        return self._vault.take_notices()

    @property
    def unsaved(self) -> bool:
        """Whether some change lives only in memory so far."""
        return self._vault.unsaved

    def change_settings(self, **changes: object) -> None:
        for name, value in changes.items():
            if not allows(name, value):
                raise ValueError(f"{name}={value!r} is not a setting")
        choices = (self._vault.get(SETTINGS, check_choices) or {}) | changes
        self._vault.put(SETTINGS, choices)
        self.settings = settings_of(choices)

    # Games

    def save_match(self, match: Match) -> str | None:
        """Call after every change. A finished match goes to the library, and its id there is returned."""
        if match.game.outcome:
            return self.set_aside(match)
        self.current = match
        self._vault.put(CURRENT, match_document(match))
        if match.id in self._taken_up and not self._vault.is_waiting(CURRENT):
            self.delete(self._taken_up.pop(match.id))
        return None

    def set_aside(self, match: Match) -> str:
        """Move a match to the library as it stands, and return its id there. Unfinished, it counts in nothing."""
        game_id, document = played_document(match, self._library.now())
        self._library.add(game_id, document)
        if (earlier := self._taken_up.pop(match.id, game_id)) != game_id:
            self.delete(earlier)
        self.current = self._vault.get(CURRENT, read_match)
        if self.current and self.current.id == match.id:  # otherwise it is another window's game
            self.current = None
            # A full store may have no room for one more key, but has for a move more in this one.
            self._vault.put(CURRENT, document if self._vault.is_waiting(GAME + game_id) else None)
        return game_id

    def take_up(self, game_id: str) -> Match | None:
        """An unfinished match from the library, to play on. It leaves the library once `save_match` has stored it."""
        entry = self.entry(game_id)
        match = self._vault.get(GAME + game_id, read_match) if entry and entry.resumable else None
        if match:
            self._taken_up[match.id] = game_id
        return match

    def load(self) -> Task[None]:
        """Read the library ahead of need. Whatever needs it sooner finishes the reading itself."""
        return self._library.load()

    def library(self) -> list[LibraryEntry]:
        """Newest first."""
        entries = (entry for entry in self._library.entries() if not entry.deleted)
        return sorted(entries, key=lambda entry: (entry.time, entry.id), reverse=True)

    def entry(self, game_id: str) -> LibraryEntry | None:
        entry = self._library.entry(game_id)
        return None if entry and entry.deleted else entry

    def record(self, game_id: str) -> Record | None:
        """None if the game has been deleted meanwhile, or proves to be damaged."""
        return self._library.record(game_id)

    def keep(self, record: Record) -> str:
        """Put a game from a file in the library, once however often it is asked, and return its id."""
        game_id, document = imported_document(record, self._library.now())
        self._library.add(game_id, document)
        return game_id

    def holds(self, record: Record) -> bool:
        """Whether `keep` has stored this game."""
        return self._library.entry(imported_document(record, 0)[0]) is not None

    def delete(self, game_id: str) -> None:
        """Take a game and its review out of the library. The statistics do not change."""
        self._library.delete(game_id)

    def export(self, ids: Iterable[str] | None = None) -> Task[str]:
        """These games as PDN, or all of them, oldest first."""
        from game.pdn import write_game

        yield from self.load()
        texts = []
        for game_id in [entry.id for entry in reversed(self.library())] if ids is None else ids:
            record = self.record(game_id)
            yield
            if record:
                texts.append(write_game(record))
        return "\n".join(texts)

    def review(self, game_id: str) -> Document | None:
        return self._vault.get(REVIEW + game_id, lambda document: field(document, "review", dict))

    def save_review(self, game_id: str, data: Document) -> None:
        """Reviews are the one thing given up when a full store has no room for a game."""
        self._vault.put(REVIEW + game_id, {"review": data})

    # Statistics

    def statistics(self, variant: Variant, opponent: Seat) -> Statistics:
        cleared = self._library.cleared()
        return tally(
            entry
            for entry in self._library.entries()
            if entry.opponent == opponent and entry.rated and entry.variant is variant and entry.match not in cleared
        )

    def reset_statistics(self) -> None:
        """The games stay in the library."""
        self._library.refresh()
        rated = {entry.match for entry in self._library.entries() if entry.rated}
        self._library.set_cleared(self._library.cleared() | rated)

    # Puzzles and lessons

    def solved_puzzles(self) -> set[str]:
        return set(self._marked(PUZZLE))

    def solve_puzzle(self, puzzle_id: str, daily: date | None = None) -> None:
        """Give the day too if this was its daily puzzle."""
        self._mark(PUZZLE, puzzle_id)
        if daily:
            self._mark(DAILY, daily.isoformat())

    def daily_solved(self, day: date) -> bool:
        return day.isoformat() in self._marked(DAILY)

    def daily_streak(self, today: date) -> int:
        """Days in a row up to today, or up to yesterday while today's puzzle is still open."""
        last = day = today.toordinal() - (not self.daily_solved(today))
        while self.daily_solved(today.fromordinal(day)):
            day -= 1
        return last - day

    def lessons_done(self) -> set[str]:
        return set(self._marked(LESSON))

    def finish_lesson(self, lesson_id: str) -> None:
        self._mark(LESSON, lesson_id)

    def _marked(self, kind: str) -> set[str]:
        if kind not in self._marks:
            self._marks[kind] = self._vault.names(kind)
        return self._marks[kind]

    def _mark(self, kind: str, name: str) -> None:
        self._vault.put(kind + name, {})
        self._marked(kind).add(name)

    # Backups

    def backup(self) -> bytes:
        """Everything, including what the store has refused to save."""
        return backup.write_backup(self._vault, self._library)

    def restore(self, data: bytes) -> Task[Restored]:
        """Merge a backup in, or raise `BackupError`. Settings chosen here and a game in progress here are kept."""
        self.refresh()
        try:
            return (yield from backup.restore(self._vault, self._library, data))
        finally:
            self.refresh()
