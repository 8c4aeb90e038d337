"""Why a set-up position cannot be played."""

from game.i18n import _
from game.rules.position import Position
from game.rules.side import Side


def impossibility(position: Position, names: tuple[str, str]) -> str | None:
    """The reason that no game can start here, or None. `names` are those of the first and the second mover."""
    pieces, geometry = position.pieces(), position.variant.geometry
    for side in Side:
        count = position.army(side).size
        if not count:
            return _("{side} needs at least one piece.").format(side=names[side])
        if count > geometry.army:
            message = _("{side} has {count} pieces, and {most} is the most.")
            return message.format(side=names[side], count=count, most=geometry.army)
    for square, piece in pieces.items():
        if not piece.king and position.variant.bit_of[square] & geometry.crownhead[piece.side]:
            return _("The man on square {square} is on the far row: it would be a king.").format(square=square)
    if not position.legal_moves():
        return _("{side} has no move, so the game is already over.").format(side=names[position.turn])
    return None
