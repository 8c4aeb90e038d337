"""A game: a start position and the moves played from it."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from game.rules.move import Move
from game.rules.notation import illegal_move, read_move
from game.rules.position import Position
from game.rules.variant import Side, Variant


class Termination(Enum):
    ALL_CAPTURED = "all_captured"
    BLOCKED = "blocked"
    RESIGNATION = "resignation"
    REPETITION = "repetition"
    NO_PROGRESS = "no_progress"
    AGREEMENT = "agreement"


class Outcome(NamedTuple):
    termination: Termination
    winner: Side | None = None


class Game:
    """Immutable: `play`, `until`, `resign` and `agree_draw` return a new game.

    Moves may be given as text, and each is checked. They may run on past a draw by rule, as recorded games do.
    """

    __slots__ = ("_declared", "_moves", "_positions")

    def __init__(self, start: Position, moves: Iterable[Move | str] = ()) -> None:
        positions, played = [start], []
        for given in moves:
            played.append(_checked(positions[-1], given))
            positions.append(positions[-1].after(played[-1]))
        self._positions = tuple(positions)
        self._moves = tuple(played)
        self._declared: Outcome | None = None

    @classmethod
    def new(cls, variant: Variant) -> Game:
        return cls(Position.initial(variant))

    @classmethod
    def _trusted(cls, positions: tuple[Position, ...], moves: tuple[Move, ...], end: Outcome | None = None) -> Game:
        """From moves that are known to be legal, with the positions around them."""
        game = cls(positions[0])
        game._positions, game._moves, game._declared = positions, moves, end
        return game

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self.start, self._moves, self._declared) == (other.start, other._moves, other._declared)

    def __hash__(self) -> int:
        return hash((self.start, self._moves))

    def __repr__(self) -> str:
        return f"<Game {self.variant.name}: {' '.join(map(str, self._moves))}>"

    @property
    def variant(self) -> Variant:
        return self.start.variant

    @property
    def start(self) -> Position:
        return self._positions[0]

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._moves

    @property
    def positions(self) -> tuple[Position, ...]:
        """`positions[n]` is the position after n plies."""
        return self._positions

    def play(self, move: Move | str) -> Game:
        """Raises `IllegalMoveError` or `AmbiguousMoveError`."""
        move = _checked(self.position, move)
        return self._trusted((*self._positions, self.position.after(move)), (*self._moves, move))

    def until(self, ply: int) -> Game:
        """The game as it stood after so many plies, before any resignation or agreement."""
        if not 0 <= ply <= len(self._moves):
            raise IndexError(f"ply {ply} is outside a game of {len(self._moves)}")
        return self._trusted(self._positions[: ply + 1], self._moves[:ply])

    def resign(self, side: Side) -> Game:
        return self._trusted(self._positions, self._moves, Outcome(Termination.RESIGNATION, side.other))

    def agree_draw(self) -> Game:
        return self._trusted(self._positions, self._moves, Outcome(Termination.AGREEMENT))

    @property
    def quiet_plies(self) -> int:
        """Plies since the last capture or move of a man."""
        bit_of = self.variant.bit_of
        for count, move in enumerate(reversed(self._moves)):
            if move.captured or not bit_of[move.start] & self._positions[-2 - count].kings:
                return count
        return len(self._moves)

    @property
    def plies_until_draw(self) -> int:
        """How many more plies without progress draw the game."""
        return max(0, 2 * self.variant.no_progress_moves - self.quiet_plies)

    @property
    def outcome(self) -> Outcome | None:
        """How the game has ended, or None while it goes on. A win comes before a draw on the same move."""
        position = self.position
        if not position.legal_moves():
            return Outcome(Termination.BLOCKED if position.own else Termination.ALL_CAPTURED, position.turn.other)
        if self._declared:
            return self._declared
        if self._positions[-1 - self.quiet_plies :].count(position) >= 3:
            return Outcome(Termination.REPETITION)
        return None if self.plies_until_draw else Outcome(Termination.NO_PROGRESS)


def _checked(position: Position, move: Move | str) -> Move:
    if isinstance(move, str):
        return read_move(position, move)
    if move not in position.legal_moves():
        raise illegal_move(position, move.path, str(move))
    return move
