"""Why a piece or a move is not allowed."""

from enum import Enum

from game.i18n import N_, _
from game.rules import movegen
from game.rules.board import Square
from game.rules.move import Move
from game.rules.position import Position


class Obstacle(Enum):
    MUST_CAPTURE = N_("You must capture")
    MOST_PIECES = N_("You must take the most pieces")
    MOST_KINGS = N_("You must take the most kings")
    BLOCKED = N_("That piece is blocked")

    @property
    def message(self) -> str:
        return _(self.value)


def obstacle(position: Position, start: Square, landing: Square | None = None) -> Obstacle | None:
    """The rule that stops the mover's piece on `start` from moving at all, or by way of `landing` if one is given.

    None means that no such rule applies: the move is legal, or it is no move of that piece in any case.
    """

    def fits(move: Move) -> bool:
        return move.start == start and (landing is None or landing in move.path[1:])

    legal = position.legal_moves()
    if any(map(fits, legal)):
        return None
    if not legal or not legal[0].captured:
        return Obstacle.BLOCKED if landing is None else None
    variant, kings = position.variant, position.kings
    worths = [movegen.worth(variant, move, kings) for move in position.chains() if fits(move)]
    if not worths:
        return Obstacle.MUST_CAPTURE
    standings = zip(variant.captures.priorities, max(worths), movegen.worth(variant, legal[0], kings), strict=True)
    return next(Obstacle[priority.name] for priority, ours, best in standings if ours < best)
