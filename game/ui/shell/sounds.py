"""The game's sounds. Without an audio device there is silence."""

import pygame

from game.resources import ASSETS


class Sounds:
    def __init__(self) -> None:
        self._tried = False
        self._loaded: dict[str, pygame.mixer.Sound] = {}

    def unlock(self) -> None:
        """Call on the player's input: browsers allow no sound before it."""
        if self._tried:
            return
        self._tried = True
        try:
            pygame.mixer.init(44100, buffer=1024)
            self._loaded = {path.stem: pygame.mixer.Sound(str(path)) for path in (ASSETS / "sounds").glob("*.ogg")}
        except (pygame.error, NotImplementedError):
            self._loaded = {}

    def play(self, name: str) -> None:
        if sound := self._loaded.get(name):
            sound.play()
