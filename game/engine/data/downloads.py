"""The files that a web build leaves beside its page, to be fetched when their variant is first played."""

import json
from functools import cache
from typing import NamedTuple

from game.resources import ENGINE_DATA
from game.rules import Variant
from game.rules.variant import AT_HAND

LIST = "downloads.json"
LARGE, SWINGS = "large-endings", "swings"  # the kinds of file that only full strength uses


class File(NamedTuple):
    name: str
    size: int
    sha256: str


@cache
def _listed() -> dict[str, list[File]]:
    """By variant. Only a web build has the list."""
    path = ENGINE_DATA / LIST
    listed = json.loads(path.read_bytes()) if path.exists() else {}
    return {variant: [File(*file) for file in files] for variant, files in listed.items()}


def listed(variant: Variant, *, large: bool = False) -> list[File]:
    """A variant that comes with the page lacks only its `large` files, for full strength. Nothing waits for those."""
    return _listed().get(variant.name, []) if large or variant not in AT_HAND else []


def awaited(variant: Variant, *, large: bool = False) -> list[File]:
    return [file for file in listed(variant, large=large) if not (ENGINE_DATA / file.name).exists()]


def install(file: File, data: bytes) -> None:
    """Until the page closes. It is the host that keeps a copy for the next visit."""
    (ENGINE_DATA / file.name).write_bytes(data)
