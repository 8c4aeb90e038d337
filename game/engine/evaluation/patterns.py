"""Adding up one entry from each of the evaluation's tables, which is where a search spends most time."""

import struct
from array import array
from collections.abc import Callable, Sequence
from typing import Any


class Patterns:
    """`total` takes the indices, 16 bits each."""

    total: Callable[[bytes], float]

    def __init__(self, tables: Sequence["array[int]"]) -> None:
        self._names: dict[str, Any] = {f"table{number}": table for number, table in enumerate(tables)}
        self.sizes = [*map(len, tables)]
        self._names["unpack"] = struct.Struct(f"<{len(tables)}H").unpack
        exec(_written_out(len(tables)), self._names)
        self.total = self._names["total"]

    def __getitem__(self, number: int) -> Any:
        return self._names[f"table{number}"]

    def __setitem__(self, number: int, table: Sequence[float]) -> None:
        self._names[f"table{number}"] = table


def _written_out(tables: int) -> str:
    """Term by term. On tuples of floats, the interpreter runs that nearly twice as fast as `sum` over a `map`."""
    indices = "".join(f"index{number}, " for number in range(tables))
    terms = " + ".join(f"table{number}[index{number}]" for number in range(tables))
    return f"def total(indices):\n    {indices}= unpack(indices)\n    return {terms}"
