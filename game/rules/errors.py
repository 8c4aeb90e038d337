"""What the rules refuse. Each message names the cause, in the player's language."""


class RulesError(ValueError):
    """Input that the rules cannot accept."""


class FenError(RulesError):
    """Text that is no position."""


class IllegalMoveError(RulesError):
    """A move that cannot be played in this position, or text that is no move."""


class AmbiguousMoveError(RulesError):
    """Move text that fits several routes."""


def excerpt(text: str, limit: int = 40) -> str:
    """Someone's text, cut short and on one line, to quote in a message."""
    shown = "".join(char if char.isprintable() else " " for char in text[:limit])
    return shown + "…" if len(text) > limit else shown
