"""What stands between the moves of a game: marks, comments and variations."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from game.rules import Move


class Note(NamedTuple):
    """After one move. Each variation begins with another move in its place."""

    marks: tuple[str, ...] = ()  # as written: `!?`, `(!)`, `$14`
    comment: str = ""
    variations: tuple[Variation, ...] = ()


class Variation(NamedTuple):
    moves: tuple[Move, ...]
    notes: Mapping[int, Note]  # after so many of its moves


class Comments(dict[int, str]):
    """A record's comments as programs know them, with variations as text, and behind them the notes in full."""

    def __init__(self, texts: Mapping[int, str], notes: Mapping[int, Note], moves: tuple[Move, ...]) -> None:
        super().__init__(texts)
        self._texts, self._notes, self._moves = dict(texts), notes, moves

    def notes_on(self, moves: tuple[Move, ...]) -> Mapping[int, Note] | None:
        """None once a program has changed the text or the game."""
        return self._notes if self == self._texts and moves == self._moves else None
