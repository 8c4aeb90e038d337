"""Settings, the game in progress, the library, statistics and progress, kept in a `Store`."""

from game.profile.backup import BackupError, Restored, backup_name, is_backup
from game.profile.entries import LibraryEntry
from game.profile.profile import Profile
from game.profile.settings import Settings
from game.profile.statistics import Statistics
from game.profile.store import MemoryStore, Store, StoreError

__all__ = [
    "BackupError",
    "LibraryEntry",
    "MemoryStore",
    "Profile",
    "Restored",
    "Settings",
    "Statistics",
    "Store",
    "StoreError",
    "backup_name",
    "is_backup",
]
