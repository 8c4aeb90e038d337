"""Moves as text."""

import re
from collections.abc import Sequence

from game.i18n import _
from game.rules.errors import AmbiguousMoveError, IllegalMoveError, excerpt
from game.rules.move import Move
from game.rules.movegen import landings
from game.rules.obstacles import Obstacle, obstacle
from game.rules.position import Position
from game.rules.variant import SQUARES

_MOVE = re.compile(r"[0-9]{1,3}(?:[-xX:][0-9]{1,3}){1,20}")


def read_move(position: Position, text: str) -> Move:
    """The legal move written as a full path (`9x18x27`) or short (`9x27`); `-` and `x` are interchangeable.

    Raises `IllegalMoveError` or `AmbiguousMoveError`.
    """
    if not _MOVE.fullmatch(text := text.strip()):
        raise IllegalMoveError(_("“{text}” is not a move: write 11-15 or 9x18x27.").format(text=excerpt(text)))
    squares = tuple(map(int, re.split("[-xX:]", text)))
    moves = matching_moves(position, squares)
    if not moves:
        raise illegal_move(position, squares, text)
    if len(moves) > 1:
        routes = ", ".join(map(str, moves))
        raise AmbiguousMoveError(_("{move} fits more than one route: {routes}.").format(move=text, routes=routes))
    return moves[0]


def matching_moves(position: Position, squares: Sequence[int]) -> list[Move]:
    """The legal moves from the first square to the last that stop on the others in order. A full path wins."""
    moves = [move for move in position.legal_moves() if move.path[0] == squares[0] and move.path[-1] == squares[-1]]
    if len(squares) == 2 and len(moves) < 2:
        return moves

    def passes(move: Move) -> bool:
        hops = iter(landings(position.variant, move)[:-1])
        return all(any(square in stops for stops in hops) for square in squares[1:-1])

    moves = [move for move in moves if passes(move)]
    return [move for move in moves if len(move.path) == len(squares)] or moves


def illegal_move(position: Position, squares: Sequence[int], text: str) -> IllegalMoveError:
    """The error for a move through these squares, with the reason."""
    reason = _reason(position, squares)
    return IllegalMoveError(_("{move} is not legal: {reason}.").format(move=excerpt(text), reason=reason))


def _reason(position: Position, squares: Sequence[int]) -> str:
    if stray := [square for square in squares if square not in SQUARES]:
        return _("there is no square {square}").format(square=stray[0])
    legal = position.legal_moves()
    if not legal:
        return _("the game is over")
    start, end = squares[0], squares[-1]
    piece = position.pieces().get(start)
    if piece is None:
        return _("there is no piece on {square}").format(square=start)
    if piece.side != position.turn:
        return _("the piece on {square} belongs to the other side").format(square=start)
    if any(move.start == start and end in move.path[1:-1] for move in legal):
        return _("the capture must go on")
    rule = obstacle(position, start, end)
    if rule is Obstacle.MOST_PIECES:
        return _("another capture takes more pieces")
    if rule is Obstacle.MOST_KINGS:
        return _("another capture takes more kings")
    if rule is Obstacle.MUST_CAPTURE:
        return _("a capture is compulsory ({move})").format(move=legal[0])
    return _("the piece on {square} cannot move that way").format(square=start)


def short_text(position: Position, move: Move) -> str:
    """A legal move by its two ends (`9x27`), or by its full path where another route has the same ends."""
    if len(move.path) == 2 or matching_moves(position, (move.start, move.end)) != [move]:
        return str(move)
    return f"{move.start}x{move.end}"
