"""All that one compiled engine knows, in one record, so that a call passes a single pointer."""

from typing import Annotated, Any, TypeAlias

import numba
import numpy as np

from game.engine.search.tuning import Tuning
from tools.engine.native.board import COLUMNS, MAX_MOVES, RULES
from tools.engine.native.endings import INDEX

MAX_PLY = 100
MAX_GAME = 900  # plies
UNITS = 128  # at most; those that an evaluation lacks stay at zero
VIEW = 24  # room for one side's table indices
MAX_SLOTS = 1 << 17
BITS = 64

_PLIES = MAX_PLY + 1
_MOST_ENTRIES, _MOST_ENDINGS = 1 << 21, 9 << 24
_PIECES = (2, 2, BITS)  # side, king, bit
_NUMBERS = (
    "limit limits_endings table_count half_board slot_mask salt allowance stride has_swings sampling",  # settings
    "own enemy kings side quiet played",  # the game so far
    "nodes max_nodes oldest score depth sampled",  # the search
)

# The vectors come first, to stay aligned. Each holds the first mover's view, then the second's.
LAYOUT = np.dtype(
    [
        ("units", "i2", (_PLIES, 2 * UNITS)),
        ("links", "i2", (*_PIECES, 2 * UNITS)),
        ("bias", "i2", (2 * UNITS,)),
        ("indices", "i4", (_PLIES, 2 * VIEW)),
        ("places", "i4", (*_PIECES, 2 * VIEW)),
        ("starts", "i4", (2 * VIEW,)),
        ("moves", "i8", (_PLIES, MAX_MOVES, COLUMNS)),
        ("order", "i8", (_PLIES, MAX_MOVES)),
        ("ranks", "i8", (MAX_MOVES,)),
        ("piece_keys", "i8", _PIECES),
        ("path", "i8", (MAX_GAME + _PLIES + 1,)),
        ("history", "i2", (4 * BITS * BITS,)),
        ("reductions", "i1", (32, 32)),
        (
            "table",
            [("key", "i8"), ("score", "i2"), *((name, "u1") for name in ("bound", "depth", "move", "quiet"))],
            (MAX_SLOTS,),
        ),
        *((name, "i8") for name in " ".join(_NUMBERS).split()),
        ("tuning", [(name, "i8") for name in Tuning._fields]),
        ("rules", RULES),
        ("index", INDEX),
        ("entries", "i4", (_MOST_ENTRIES,)),
        ("swings", "u1", (2, _MOST_ENTRIES)),
        ("swing_by_sum", "u1", (256 * VIEW,)),
        ("samples", "i8", (1 << 16, 4)),
        ("endings", "u1", (_MOST_ENDINGS,)),
    ],
    align=True,
)

State: TypeAlias = Annotated[Any, numba.from_dtype(LAYOUT)]


def new_state() -> State:
    memory = np.zeros(LAYOUT.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + LAYOUT.itemsize].view(LAYOUT)[0]
