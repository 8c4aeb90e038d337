"""A store in the browser's localStorage."""

from typing import Any

from game.host.browser.bridge import ask
from game.i18n import _
from game.profile.store import StoreError

PREFIX = "crownhead:"  # on itch.io, every game shares one storage


def _storage(action: str, *arguments: str) -> Any:
    answer = ask("storage", action, *arguments)
    if answer.get("error") == "full":
        raise StoreError(_("the browser's storage is full"))
    if "error" in answer:
        raise StoreError(_("the browser blocks storage for this page"))
    return answer.get("value")


class LocalStore:
    def keys(self) -> list[str]:
        return sorted(key.removeprefix(PREFIX) for key in _storage("keys", PREFIX))

    def read(self, key: str) -> str | None:
        text: str | None = _storage("read", PREFIX + key)
        return text

    def write(self, key: str, text: str) -> None:
        _storage("write", PREFIX + key, text)

    def delete(self, key: str) -> None:
        _storage("delete", PREFIX + key)
