"""Immutable positions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from game.rules import movegen
from game.rules.geometry import CROWNHEAD, HOME
from game.rules.move import Move
from game.rules.variant import Side, Variant


class Piece(NamedTuple):
    side: Side
    king: bool = False


class Position(NamedTuple):
    """The pieces and the side to move. The three masks are bitboards, laid out in `geometry`."""

    variant: Variant
    first: int
    second: int
    kings: int
    turn: Side

    @staticmethod
    def initial(variant: Variant) -> Position:
        return Position(variant, *HOME, 0, Side.FIRST)

    @staticmethod
    def of(variant: Variant, pieces: Mapping[int, Piece], turn: Side) -> Position:
        """A position from pieces by square number."""
        sides, kings = [0, 0], 0
        for square, piece in pieces.items():
            sides[piece.side] |= variant.bit_of[square]
            kings |= variant.bit_of[square] * piece.king
        return Position(variant, sides[0], sides[1], kings, turn)

    @property
    def own(self) -> int:
        """The bitboard of the side to move."""
        return self.second if self.turn else self.first

    @property
    def enemy(self) -> int:
        return self.first if self.turn else self.second

    def pieces(self) -> dict[int, Piece]:
        """Every piece by square number, ascending."""
        return {
            square: Piece(Side.FIRST if bit & self.first else Side.SECOND, bool(bit & self.kings))
            for square, bit in self.variant.bit_of.items()
            if bit & (self.first | self.second)
        }

    def legal_moves(self) -> list[Move]:
        """In numeric order of their paths. With none, the side to move has lost."""
        return movegen.legal_moves(self.variant, self.own, self.enemy, self.kings, self.turn)

    def crowns(self, move: Move) -> bool:
        """Whether this legal move makes a king."""
        bit_of = self.variant.bit_of
        return bool(bit_of[move.end] & CROWNHEAD[self.turn]) and not bit_of[move.start] & self.kings

    def after(self, move: Move) -> Position:
        """The position after one of `legal_moves()`. It is not checked again here; `Game.play` does check."""
        variant, first, second, kings, turn = self
        bit_of = variant.bit_of
        start, end = bit_of[move.path[0]], bit_of[move.path[-1]]
        gone = start
        for square in move.captured:
            gone |= bit_of[square]
        kings = kings & ~gone | (end if start & kings or end & CROWNHEAD[turn] else 0)
        if turn:
            return Position(variant, first & ~gone, second & ~gone | end, kings, Side.FIRST)
        return Position(variant, first & ~gone | end, second & ~gone, kings, Side.SECOND)
