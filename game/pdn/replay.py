"""Playing out written moves."""

from __future__ import annotations

from typing import NamedTuple

from game.i18n import _
from game.pdn import tokens
from game.pdn.decoding import plain
from game.pdn.game_types import possible_variants
from game.pdn.record import PdnError, known
from game.pdn.scanner import Draft
from game.rules import FenError, Move, Position, Variant, movegen, read_fen
from game.rules.notation import illegal_move, matching_moves
from game.tasks import Task

_MOST_READINGS = 64  # of one game at a time; real games have two
_PLIES_AT_ONCE = 25


class Replayed(NamedTuple):
    start: Position
    moves: list[Move]
    end: Position
    guessed: bool = False  # another variant fits too


class _Line(NamedTuple):
    """One reading of the moves so far, linked backwards so that readings share their past."""

    move: Move
    before: _Line | None


class _MoveError(PdnError):
    def __init__(self, draft: Draft, ply: int, reason: object) -> None:
        number = draft.numbers[ply] or ply // 2 + 1
        super().__init__(_("Move {number}: {reason}").format(number=number, reason=reason))
        self.ply = ply


def replay(draft: Draft, selected: Variant) -> Task[Replayed]:
    """Raises `PdnError`, with the fault of the variant that fits longest."""
    variants = possible_variants(draft, selected)
    if draft.error:
        raise PdnError(draft.error)
    fits, errors = [], []
    for variant in variants:
        try:
            fits.append((yield from _play(_start(draft, variant), draft)))
        except _MoveError as error:
            errors.append(error)
    if not fits:
        raise max(errors, key=lambda error: error.ply)
    return fits[0]._replace(guessed=len(fits) > 1)


def _start(draft: Draft, variant: Variant) -> Position:
    fen = known(draft.tags, "FEN")
    try:
        return read_fen(variant, fen) if fen else Position.initial(variant)
    except FenError as error:
        raise PdnError(str(error)) from error


def _play(start: Position, draft: Draft) -> Task[Replayed]:
    """A short capture may fit several routes. Each is followed until later moves have ruled out all but one."""
    lines: dict[Position, _Line | None] = {start: None}
    doubt: PdnError | None = None
    work = 0
    for ply, text in enumerate(draft.moves):
        squares = tuple(map(int, tokens.SQUARES.findall(text)))
        following: dict[Position, _Line | None] = {}
        for position, line in lines.items():
            moves = _matching(position, squares)
            for move in moves:
                following.setdefault(position.after(move), _Line(move, line))
        if not following:
            raise _MoveError(draft, ply, illegal_move(position, squares, plain(text)))
        if len(following) > len(lines) == 1:
            reason = _("{move} fits more than one route: {routes}.")
            doubt = _MoveError(draft, ply, reason.format(move=plain(text), routes=", ".join(map(str, moves))))
        lines = following
        if len(lines) > _MOST_READINGS:
            break
        work += len(lines)
        if work >= _PLIES_AT_ONCE:
            work = 0
            yield
    if doubt and len(lines) > 1:
        raise doubt
    ((end, line),) = lines.items()
    played = []
    while line:
        played.append(line.move)
        line = line.before
    return Replayed(start, played[::-1], end)


def _matching(position: Position, squares: tuple[int, ...]) -> list[Move]:
    """As `matching_moves`, but a quiet move, the usual case, is sought among its own piece's steps alone."""
    variant, first, second, kings, turn = position
    own = position.own
    piece = variant.bit_of.get(squares[0], 0) & own
    if movegen.captures(variant, own, position.enemy, kings, turn):
        return matching_moves(position, squares)
    steps = movegen.steps(variant, piece, (first | second) ^ piece, kings, turn)
    return [move for move in steps if move.path == squares]
