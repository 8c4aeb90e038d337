"""The rule sets. Each is a board, capture laws and draw rules."""

from dataclasses import dataclass
from functools import cached_property

from game.i18n import N_, _
from game.rules.board import Board, Square
from game.rules.draws import DrawRules
from game.rules.geometry import Geometry
from game.rules.laws import CaptureLaws, Priority
from game.rules.side import Side


@dataclass(frozen=True, eq=False, repr=False)
class Variant:
    """All that differs between the rule sets. Use those in `VARIANTS`."""

    name: str
    english_title: str
    english_short_title: str
    colours: str  # FEN letters of the first and the second mover
    game_type: str  # the PDN tag
    board: Board
    captures: CaptureLaws
    draws: DrawRules

    def __repr__(self) -> str:
        return self.name.upper()

    def __reduce__(self) -> str:
        return repr(self)  # copies and pickles stay the one value, since variants compare by identity

    @property
    def title(self) -> str:
        return _(self.english_title)

    @property
    def short_title(self) -> str:
        return _(self.english_short_title)

    # Short ways to its parts.

    @cached_property
    def geometry(self) -> Geometry:
        return self.board.geometry

    @cached_property
    def bit_of(self) -> dict[Square, int]:
        return self.board.bit_of

    @cached_property
    def square_of(self) -> dict[int, Square]:
        return self.board.square_of

    def cell(self, square: Square) -> tuple[int, int]:
        return self.board.cell(square)

    @property
    def mirrored(self) -> bool:
        return self.board.mirrored

    @property
    def flying_kings(self) -> bool:
        return self.captures.flying_kings

    @property
    def majority_capture(self) -> bool:
        return Priority.MOST_PIECES in self.captures.priorities

    @property
    def no_progress_moves(self) -> int:
        return self.draws.no_progress_moves


AMERICAN = Variant(
    name="american",
    english_title=N_("American checkers"),
    english_short_title=N_("American"),
    colours="BW",
    game_type="21,B,8,8,N1,0",
    board=Board(8, numbered_from=Side.FIRST),
    captures=CaptureLaws(),
    draws=DrawRules(no_progress_moves=40),
)
SPANISH = Variant(
    name="spanish",
    english_title=N_("Spanish draughts"),
    english_short_title=N_("Spanish"),
    colours="WB",
    game_type="24,W,8,8,N1,1",
    board=Board(8, numbered_from=Side.FIRST, mirrored=True, on_light=True),
    captures=CaptureLaws(flying_kings=True, priorities=(Priority.MOST_PIECES, Priority.MOST_KINGS)),
    draws=DrawRules(no_progress_moves=20),
)
VARIANTS = {variant.name: variant for variant in (AMERICAN, SPANISH)}
DEFAULT = AMERICAN
