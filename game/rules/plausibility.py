"""Why a set-up position cannot be played."""

from game.i18n import _
from game.rules.position import Position
from game.rules.variant import Side

_MOST_PIECES = 12


def impossibility(position: Position, names: tuple[str, str]) -> str | None:
    """The reason that no game can start here, or None. `names` are those of the first and the second mover."""
    pieces = position.pieces()
    for side in Side:
        count = sum(piece.side is side for piece in pieces.values())
        if not count:
            return _("{side} needs at least one piece.").format(side=names[side])
        if count > _MOST_PIECES:
            return _("{side} has {count} pieces, and 12 is the most.").format(side=names[side], count=count)
    for square, piece in pieces.items():
        if not piece.king and position.variant.cell(square)[1] == (0 if piece.side else 7):
            return _("The man on square {square} is on the far row: it would be a king.").format(square=square)
    if not position.legal_moves():
        return _("{side} has no move, so the game is already over.").format(side=names[position.turn])
    return None
