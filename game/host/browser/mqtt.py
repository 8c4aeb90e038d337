"""A relay connection, which the page keeps up with MQTT.js."""

from game.host.browser.bridge import ask
from game.play.live.relay import KEEP_ALIVE, LARGEST_MESSAGE, MOST_WAITING


class PageRelay:
    def __init__(self, address: str, topics: str) -> None:
        self._number = ask("openRelay", address, topics, KEEP_ALIVE, LARGEST_MESSAGE, MOST_WAITING)
        self.connected = False  # as of the last `take`

    def publish(self, topic: str, text: str) -> None:
        ask("publish", self._number, topic, text)

    def take(self) -> list[tuple[str, str]]:
        self.connected, arrived = ask("takeRelayed", self._number)
        return [(topic, text) for topic, text in arrived]

    def close(self) -> None:
        ask("closeRelay", self._number)
