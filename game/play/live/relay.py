"""What a live game needs of an MQTT broker."""

import re
from collections.abc import Callable
from typing import Protocol, TypeAlias

from game.i18n import _

LARGEST_MESSAGE = 64 * 1024  # bytes
MOST_WAITING = 64  # messages; older ones are dropped, and the newest say all that they did
KEEP_ALIVE = 10  # seconds

_ADDRESS = r"(?ai)wss?://(?:[a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?(?:/[\w./-]*)?"
_LONGEST_ADDRESS = 120


class Relay(Protocol):
    """A connection that mends itself, subscribed to one filter. Messages may be lost, doubled or late."""

    @property
    def connected(self) -> bool: ...

    def publish(self, topic: str, text: str) -> None:
        """The broker keeps a topic's last text for whoever comes later. An empty one clears it."""

    def take(self) -> list[tuple[str, str]]:
        """The topics and texts that have arrived since the last call."""

    def close(self) -> None: ...


Connect: TypeAlias = Callable[[str, str], Relay]  # to an address, with a filter


def relay_address(typed: str) -> str:
    """As it is stored and compared. Raises `ValueError`, with words for the player."""
    scheme, gap, rest = typed.strip().partition("://")
    host, _slash, path = rest.partition("/")
    address = f"{scheme}{gap}{host}".lower() + (f"/{path}" if path else "")
    found = re.fullmatch(_ADDRESS, address) if len(address) <= _LONGEST_ADDRESS else None
    if not found or not 0 < int(found[1] or 1) < 65536:
        raise ValueError(_("A relay's address begins with wss:// or ws://, and then names its host and port."))
    return address
