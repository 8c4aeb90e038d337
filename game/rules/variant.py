"""The two rule sets, as values."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from game.i18n import N_, _
from game.rules.geometry import BITS

SQUARES = range(1, 33)


class Side(IntEnum):
    """A player, by who opens the game from squares 1-12. Which colour that is depends on the variant."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> Side:
        return Side.FIRST if self else Side.SECOND


@dataclass(frozen=True, eq=False, repr=False)
class Variant:
    """All that differs between the rule sets. Use `AMERICAN` and `SPANISH`."""

    name: str
    english_title: str
    colours: str  # FEN letters of the first and the second mover
    mirrored: bool  # played on the light squares, with the long diagonal at each player's right
    flying_kings: bool
    majority_capture: bool  # most pieces, then most kings
    no_progress_moves: int  # moves each, with no capture and no man moved, that draw the game
    game_type: str  # the PDN tag

    def __repr__(self) -> str:
        return self.name.upper()

    def __reduce__(self) -> str:
        return repr(self)  # copies and pickles stay the one value, since variants compare by identity

    @property
    def title(self) -> str:
        return _(self.english_title)

    @cached_property
    def bit_of(self) -> dict[int, int]:
        """Square number to bitboard bit, in numeric order. A mirrored board counts each row from its other end."""
        return {square: BITS[(square - 1) ^ (3 if self.mirrored else 0)] for square in SQUARES}

    @cached_property
    def square_of(self) -> dict[int, int]:
        """Bitboard bit to square number."""
        return {bit: square for square, bit in self.bit_of.items()}

    def cell(self, square: int) -> tuple[int, int]:
        """Column from the left and row from the near edge, 0 to 7, as the first mover sees the board."""
        row, place = divmod(square - 1, 4)
        return 6 - 2 * place + (row + self.mirrored) % 2, row


AMERICAN = Variant(
    name="american",
    english_title=N_("American checkers"),
    colours="BW",
    mirrored=False,
    flying_kings=False,
    majority_capture=False,
    no_progress_moves=40,
    game_type="21,B,8,8,N1,0",
)
SPANISH = Variant(
    name="spanish",
    english_title=N_("Spanish draughts"),
    colours="WB",
    mirrored=True,
    flying_kings=True,
    majority_capture=True,
    no_progress_moves=20,
    game_type="24,W,8,8,N1,1",
)
VARIANTS = {variant.name: variant for variant in (AMERICAN, SPANISH)}
