"""A game between two seats."""

from __future__ import annotations

import os
import time
from typing import NamedTuple

from game.play.seats import PERSON, Computer, Seat
from game.rules import Game, Move, Position, Side


class Match(NamedTuple):
    id: str  # the same through every undo and reload, so that a result counts once
    started: int  # seconds since 1970
    game: Game
    opponent: Seat
    near: Side  # the side of the person who began it
    assisted: bool = False
    undone: tuple[Move, ...] = ()  # what redo would play, the next move first
    names: tuple[str, str] = ("", "")  # of two people, the first mover first
    score: tuple[int, int] = (0, 0)  # theirs before this game, in half points

    @staticmethod
    def begin(game: Game, opponent: Seat, near: Side) -> Match:
        return Match(os.urandom(6).hex(), int(time.time()), game, opponent, near)

    def seat(self, side: Side) -> Seat:
        return PERSON if side is self.near else self.opponent

    @property
    def human(self) -> Side | None:
        """The player's side, unless people here play both."""
        return None if self.opponent.is_person else self.near

    @property
    def standing(self) -> tuple[int, int]:
        """The score, with this game's result once it has one."""
        if not (outcome := self.game.outcome):
            return self.score
        first = {Side.FIRST: 2, None: 1, Side.SECOND: 0}[outcome.winner]
        return self.score[0] + first, self.score[1] + 2 - first

    @property
    def begun(self) -> bool:
        """Whether there is anything to lose: a position that was set up, a result, or a person's move."""
        game = self.game
        moved = any(self.seat(position.turn).is_person for position in game.positions[:-1])
        return moved or bool(self.undone or game.outcome) or game.start != Position.initial(game.variant)

    @property
    def rated(self) -> bool:
        """Whether the result counts in the statistics."""
        return isinstance(self.opponent, Computer) and self.game.start == Position.initial(self.game.variant)
