"""The stack of scenes, and what they all share."""

from __future__ import annotations

import random
from collections import deque
from typing import TYPE_CHECKING

from game import i18n
from game.host.protocol import Host
from game.profile import Profile, Settings
from game.rules import VARIANTS, Game, Position, Variant
from game.ui.fonts import Fonts
from game.ui.jobs import Jobs
from game.ui.scene import Scene
from game.ui.sounds import Sounds
from game.ui.widgets.toast import Toast

if TYPE_CHECKING:
    from game.engine import Engine

_TEMPO = {"slow": 0.6, "normal": 1.0, "fast": 1.8}
_CAPTURE_BUZZ_MS = 18


class Stage:
    def __init__(self, host: Host, rng: random.Random) -> None:
        self.host, self.rng = host, rng
        # Before the profile is read, so that what it has to report is in the player's language.
        i18n.set_language(*host.languages())
        self.profile = Profile(host.store)
        self.sounds = Sounds()
        self.fonts = Fonts(1)
        self.scenes: list[Scene] = []
        self.toasts: deque[Toast] = deque(maxlen=4)
        self.now = 0.0
        self.deaf_until = 0.0
        self.keyboard_in_use = False
        self.chores = Jobs()  # work that must not stop when its scene is left
        self.last_set_up: Position | None = None
        self.last_review: dict[Game, object] = {}  # of a game that is not in the library
        self._engines: dict[Variant, Engine] = {}
        self.apply_language()

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    @property
    def variant(self) -> Variant:
        """The one chosen in the menu."""
        return VARIANTS[self.settings.variant]

    def change(self, **changes: str | bool) -> None:
        self.profile.change_settings(**changes)
        if "language" in changes:
            self.apply_language()

    def toggle(self, setting: str) -> None:
        self.change(**{setting: not getattr(self.settings, setting)})

    def apply_language(self) -> None:
        self.host.set_language(i18n.set_language(self.settings.language, *self.host.languages()))

    @property
    def animated(self) -> bool:
        motion = self.settings.motion
        return not self.host.prefers_reduced_motion() if motion == "system" else motion == "full"

    @property
    def tempo(self) -> float:
        return _TEMPO[self.settings.speed]

    def engine(self, variant: Variant) -> Engine:
        from game.engine import Engine

        if variant not in self._engines:
            self._engines[variant] = Engine(variant)
        return self._engines[variant]

    def play(self, sound: str) -> None:
        if self.settings.sound:
            self.sounds.play(sound)
        if sound == "capture" and self.settings.vibration:
            self.host.vibrate(_CAPTURE_BUZZ_MS)

    def hush(self, *, unasked: bool = False) -> None:
        """Ignore presses for a moment, or the second half of a double tap would hit whatever has just appeared."""
        self.deaf_until = self.now + (0.7 if unasked else 0.3)

    def toast(self, message: str) -> None:
        if all(toast.message != message for toast in self.toasts):
            self.toasts.append(Toast(message))
            self.host.announce(message)
            self.scene.refresh()

    def report_problems(self) -> None:
        """What the profile and the engines have to tell the player."""
        for notice in (*self.profile.take_notices(), *(engine.take_problem() for engine in self._engines.values())):
            if notice:
                self.toast(notice)

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def show(self, scenes: list[Scene]) -> None:
        if self.scenes:
            self.scene.leave()
            self.hush()
        self.scenes = scenes
        self.host.announce(self.scene.title)
        self.scene.refresh()
        self.scene.enter()

    def push(self, scene: Scene) -> None:
        self.show([*self.scenes, scene])

    def replace(self, scene: Scene) -> None:
        self.show([*self.scenes[:-1], scene])

    def pop(self) -> None:
        if len(self.scenes) > 1:
            self.show(self.scenes[:-1])
