"""All that the player is in the middle of on a board. No pygame here."""

from enum import Enum, auto
from typing import NamedTuple

from game.rules import Move
from game.rules.board import Square
from game.ui.board.entry import MoveEntry, Refusal


class Phase(Enum):
    WATCHING = auto()  # the board takes no move
    CHOOSING = auto()  # it waits for a tap; the entry has what has been tapped so far
    HOLDING = auto()  # a finger rests on the picked piece
    CARRYING = auto()  # and has begun to drag it


class Entered(NamedTuple):
    """A whole move or a part of one, of which the player has already seen some hops."""

    move: Move | None  # None while the chain goes on
    path: tuple[Square, ...]  # with the stops that were tapped
    hops_shown: int


class Interaction:
    def __init__(self) -> None:
        self.phase = Phase.WATCHING
        self.entry: MoveEntry | None = None  # in every phase but the first
        self.finger = 0.0, 0.0  # where it took hold, or where it has carried the piece
        self.complaint = ""
        self.hinted: Square | None = None

    def invite(self, entry: MoveEntry) -> None:
        self.phase, self.entry = Phase.CHOOSING, entry

    def hold(self, point: tuple[float, float]) -> None:
        self.phase, self.finger = Phase.HOLDING, point

    def carry(self, point: tuple[float, float]) -> None:
        self.phase, self.finger = Phase.CARRYING, point

    def let_go(self) -> None:
        self.phase = Phase.CHOOSING if self.entry else Phase.WATCHING

    def tap(self, square: Square, *, dropped: bool) -> Entered | Refusal | None:
        """None if no hop was made. A hop that ends in a drop has been seen."""
        entry = self.entry
        assert entry
        picked, before, result = entry.route, entry.hops_entered, entry.tap(square)
        hopped = entry.hops_entered > before
        if picked or entry.route or result:  # the second tap of a refused move leaves its reason standing
            self.complaint = ""
        if isinstance(result, Refusal):
            return result
        if result:
            self.phase, self.entry = Phase.WATCHING, None
            return Entered(result, entry.route + result.path[len(entry.route) :], before + (dropped and hopped))
        return Entered(None, entry.route, before + dropped) if hopped else None
