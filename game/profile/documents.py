"""What every stored text has in common: it is one JSON object that names its format."""

import json
import re
from typing import Any, TypeAlias, TypeVar

from game.profile.migrations import from_format_1

FORMAT = 2
KEY = re.compile(r"[a-z0-9-]{1,100}")

Document: TypeAlias = dict[str, Any]
T = TypeVar("T")

LAST_TIME = 32_000_000_000  # Windows cannot name a date much later


class DamagedError(ValueError):
    """A text that no release wrote."""


class NewerError(ValueError):
    """A text in a format that only a later release knows."""


def encode(document: Document) -> str:
    """ASCII only, which every store and every editor keeps as it is."""
    return json.dumps({"format": FORMAT, **document}, separators=(",", ":"))


def decode(text: str) -> Document:
    """In today's format, whichever it was written in."""
    try:
        document = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise DamagedError(str(error)) from error
    version = field(document, "format", int)
    if version > FORMAT:
        raise NewerError(f"format {version}")
    if version < 1:
        raise DamagedError(f"format {version}")
    del document["format"]
    return from_format_1(document) if version == 1 else dict(document)


def field(document: object, name: str, kind: type[T], default: T | None = None) -> T:
    """A field of exactly this type. Without a default it must be there."""
    value = document.get(name, default) if isinstance(document, dict) else None
    if type(value) is not kind:
        raise DamagedError(f"{name} is not {kind.__name__}")
    return value


def time_field(document: Document, name: str) -> float:
    """Seconds since 1970."""
    value = document.get(name)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < LAST_TIME:
        raise DamagedError(f"{name} is not a time")
    return value


def digest(text: str) -> str:
    """A name that every window and device gives to the same text."""
    import hashlib  # the menu comes up sooner without it

    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:12]
