"""The line between two seats: who may speak on it, and whether the friend is there."""

import hmac
import json
import math
import re
import secrets
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from game.play.live import keys
from game.play.live.relay import LARGEST_MESSAGE, Connect
from game.play.match import Place

HEARTBEAT = 3.0  # seconds between messages, each of which says everything
_SILENCE = 10.0  # after which the friend is away
_DOOR, _KNOCK, _HOST, _GUEST = "door", "knock", "host", "guest"

Message = dict[str, Any]


class Line:
    """The host shows its public key at the door, a guest knocks with its own, and the first to knock has the seat."""

    def __init__(self, place: Place, connect: Connect) -> None:
        self._place, self.friend_key = place, place.friend_key
        self._root = f"crownhead/1/{keys.sign(place.secret, 'topic')}/"
        self._ours, self._theirs = (_HOST, _GUEST) if place.salt else (_GUEST, _HOST)
        self._relay = connect(place.relay, self._root + "+")
        self.connected = False
        self.seat_taken = False  # by somebody else, as the door says
        self._greeted = False  # the friend has signed something, and so has our key
        self._beats: dict[str, float] = {}  # ours lately, and when each was sent
        self._their_beat = ""
        self._now, self._due, self._here_until = 0.0, -math.inf, -math.inf

    @property
    def friend_is_here(self) -> bool:
        return self.connected and self._now < self._here_until

    @cached_property
    def _public_key(self) -> str:
        return keys.public_key(self._place.private_key)

    @cached_property
    def _shared_key(self) -> str:
        return keys.shared_key(self._place.private_key, self.friend_key)

    @property
    def is_due(self) -> bool:
        return self.connected and self._now >= self._due

    def hurry(self) -> None:
        self._due = -math.inf

    def listen(self, now: float) -> Iterator[tuple[Message, bool]]:
        """What the friend has signed, and whether it is fresh: an old message cannot repeat a recent beat of ours."""
        arrived, self._now = self._relay.take(), now
        if self._relay.connected != self.connected:
            self.connected = not self.connected
            self.hurry()
        self._beats = {beat: sent for beat, sent in self._beats.items() if now - sent < _SILENCE}
        for topic, text in arrived:
            name = topic.removeprefix(self._root)
            message = self._opened(name, text) if name != self._ours else None
            match name, message:
                case "door", {"key": str(key), "salt": str(salt), "guest": str(guest)} if not self._place.salt:
                    self._see_door(key, salt, guest)
                case "knock", {"key": str(key)} if self._place.salt and keys.is_public_key(key):
                    self.friend_key = self.friend_key or key
                    self._show_door()
                    self.hurry()
                case self._theirs, {"beat": str(beat), "heard": str(heard), "gone": bool(gone)}:
                    assert message
                    self._hear(beat[:16], heard, gone=gone)
                    yield message, heard in self._beats

    def _see_door(self, key: str, salt: str, guest: str) -> None:
        secret = self._place.secret
        if not (keys.is_public_key(key) and re.fullmatch(f"[0-9a-f]{{{keys.DIGITS}}}", salt)):
            return
        if keys.secret_of(key, keys.veiled(salt, secret)) == secret and not self._greeted:
            if not self.friend_key:
                self.friend_key = key
                self.hurry()
            self.seat_taken = guest not in ("", keys.sign(secret, self._public_key))

    def _hear(self, beat: str, heard: str, *, gone: bool) -> None:
        if beat != self._their_beat and not (gone or (self.friend_is_here and heard)):
            self.hurry()
        self._their_beat, self._greeted, self.seat_taken = beat, True, False
        if heard in self._beats:
            self._here_until = -math.inf if gone else self._now + _SILENCE

    def _key(self, name: str) -> object:
        if name in (_DOOR, _KNOCK):
            return self._place.secret
        return self.friend_key and self._shared_key

    def _opened(self, name: str, text: str) -> Message | None:
        if len(text) > LARGEST_MESSAGE or not text.isascii() or (key := self._key(name)) == "":
            return None
        signature, body = text[: keys.DIGITS], text[keys.DIGITS :]
        try:
            message = json.loads(body) if hmac.compare_digest(signature, keys.sign(key, name + body)) else None
        except (ValueError, RecursionError):
            return None
        return message if isinstance(message, dict) else None

    def _publish(self, name: str, message: Message) -> None:
        body = json.dumps(message, separators=(",", ":"))
        self._relay.publish(self._root + name, keys.sign(self._key(name), name + body) + body)

    def _show_door(self) -> None:
        place = self._place
        guest = self.friend_key and keys.sign(place.secret, self.friend_key)
        salt = keys.veiled(place.salt, place.secret)
        self._publish(_DOOR, {"key": self._public_key, "salt": salt, "guest": guest})

    def say(self, message: Message | None, *, gone: bool = False) -> None:
        """Until the friend has been heard, the keys go with it."""
        self._due = self._now + HEARTBEAT
        if not self._greeted and self._place.salt:
            self._show_door()
        elif not self._greeted and message is None:
            self._publish(_KNOCK, {"key": self._public_key})
        if message is not None and self.friend_key:
            self._beats[beat := secrets.token_hex(4)] = self._now
            self._publish(self._ours, message | {"beat": beat, "heard": self._their_beat, "gone": gone})

    def hang_up(self, *, for_good: bool = False) -> None:
        """A game that both have finished leaves nothing with the broker but the last word."""
        if for_good:
            for name in _DOOR, _KNOCK, self._theirs:
                self._relay.publish(self._root + name, "")
        self._relay.close()
