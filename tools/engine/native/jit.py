"""Compiling a function from its annotations."""

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar, cast, get_args

import numba
import numpy as np
from numba.core.typeinfer import register_dispatcher
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic
from numpy.typing import NDArray

import game.engine
from tools.engine import CACHE

F = TypeVar("F", bound=Callable[..., Any])

Bytes: TypeAlias = Annotated[NDArray[np.uint8], numba.uint8[::1]]
Ints: TypeAlias = Annotated[NDArray[np.int64], numba.int64[::1]]
Places: TypeAlias = Annotated[NDArray[np.uint32], numba.uint32[::1]]
IntRows: TypeAlias = Annotated[NDArray[np.int64], numba.int64[:, ::1]]
Floats: TypeAlias = Annotated[NDArray[np.float32], numba.float32[::1]]
FloatRows: TypeAlias = Annotated[NDArray[np.float32], numba.float32[:, ::1]]

_SCALARS = {int: numba.int64, bool: numba.boolean, float: numba.float64, None: numba.void}
# Nothing calls these through C, and that wrapper would be one more copy of each to optimise.
_OPTIONS = {"cache": True, "fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}

# numba does not notice a change in a callee's file, or in a constant from the game, so the cache is named after them.
_ENGINE = Path(game.engine.__file__).parent
_CONSTANTS = [
    _ENGINE / f"{name}.py"
    for name in ("data/tablebase", "evaluation/features", "evaluation/swings", "search/tuning", "verdict")
]
_SOURCES = [*sorted(path for path in Path(__file__).parent.glob("*.py") if path.stem != "engine"), *_CONSTANTS]
DIGEST = hashlib.sha256(b"".join(map(Path.read_bytes, _SOURCES))).hexdigest()
numba.config.CACHE_DIR = str(CACHE / "numba" / DIGEST[:16])


def compiled(function: F) -> F:
    """Without reference counts, which would cost more than the work: the function cannot make an array."""
    hints = inspect.get_annotations(function)
    *arguments, result = (get_args(hint)[1] if get_args(hint) else _SCALARS[hint] for hint in hints.values())
    inline = function.__name__ not in function.__code__.co_names  # unless it is recursive
    dispatcher = numba.njit(forceinline=inline, **_OPTIONS)(function)
    # Otherwise a recursive call with a constant compiles a second version, and such pairs cannot be cached.
    dispatcher.fold_argument_types = lambda *_: (inspect.signature(function), tuple(arguments))
    with register_dispatcher(dispatcher):
        dispatcher.compile(result(*arguments))
    dispatcher.disable_compile()
    return cast(F, dispatcher)


def _population_count(_context: Any, _mask: Any) -> Any:
    return numba.int64(numba.int64), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


def _reversal(_context: Any, _mask: Any) -> Any:
    return numba.int64(numba.int64), lambda _context, builder, _signature, arguments: builder.bitreverse(arguments[0])


bit_count: Callable[[int], int] = intrinsic(_population_count)
bit_reverse: Callable[[int], int] = intrinsic(_reversal)
lowest_bit: Callable[[int], int] = numbers.trailing_zeros  # its number, from 0


@compiled
def highest_bit(mask: int) -> int:
    return int(63 - numbers.leading_zeros(mask))
