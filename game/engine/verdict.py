"""What the engine concludes, and the scale of its scores."""

from enum import Enum
from typing import NamedTuple

from game.rules import Move

MATE = 30_000  # less the plies until the loser has no move
MATE_BOUND = MATE - 1000
TABLE_WIN = 20_000  # less a measure of the work left, for a win that the endgame tables prove
PROVEN = 10_000  # no estimate reaches this
INFINITY = MATE + 1


class Proof(Enum):
    """The result of perfect play, for the side to move."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


class Verdict(NamedTuple):
    move: Move | None  # None when the game is over
    score: int  # hundredths of a man for the side to move; beyond ±10,000 for a proven win or loss
    line: tuple[Move, ...] = ()  # the play expected, beginning with `move`
    depth: int = 0
    nodes: int = 0  # every position visited, the capture search included
    proof: Proof | None = None
    others: tuple["Verdict", ...] = ()  # on the next best moves, if more than one line was asked for

    @property
    def plies(self) -> int | None:
        """Plies until a proven win or loss ends the game, if the search saw that far."""
        return MATE - abs(self.score) if abs(self.score) > MATE_BOUND else None
