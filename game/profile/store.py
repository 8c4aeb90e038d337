"""What a profile needs from the place that keeps it: a folder on the desktop, localStorage in a browser."""

from typing import Protocol


class StoreError(Exception):
    """The store is full, read-only or blocked. The message names the cause."""


class Store(Protocol):
    """Named texts. Keys are lower-case letters, digits and `-`. Every method may raise `StoreError`.

    Another window may use the same store at any time.
    """

    def keys(self) -> list[str]: ...

    def read(self, key: str) -> str | None:
        """The text, or None if there is no such key."""

    def write(self, key: str, text: str) -> None:
        """Replace the text whole, or leave the old one untouched."""

    def delete(self, key: str) -> None: ...
