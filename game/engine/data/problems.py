"""The one message about engine data that is missing or damaged."""

from game.i18n import _

_found = _told = False


def report() -> None:
    global _found
    _found = True


def take() -> str | None:
    global _told
    if _told or not _found:
        return None
    _told = True
    return _("Some of the computer’s data is missing or damaged, so it plays less well. Reinstall the game to fix it.")
