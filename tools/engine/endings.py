"""Build a variant's endgame tables: `python -m tools.engine.endings VARIANT`. There is no chance in it, so no seed."""

import numpy as np
from numpy.typing import NDArray

from game.engine.data import archive, downloads
from game.engine.data.tablebase import DRAW, Layout, layouts_of, materials
from game.engine.loader import WITH_LARGE_ENDINGS
from tools.engine.command import command, write_archive
from tools.engine.native.jit import Bytes
from tools.engine.retrograde import Solution


def _filled(table: Bytes, read: NDArray[np.bool_]) -> bytes:
    """A byte that is never read repeats the one before it."""
    return bytes(table[np.maximum.accumulate(np.where(read, np.arange(len(table)), 0))])


def _rounded(table: Bytes) -> Bytes:
    """Up to an odd distance for a win, and an even one for a loss."""
    rounded: Bytes = np.where(table == DRAW, table, table + 2 * ((table >> 1 ^ table ^ 1) & 1))
    return rounded


def main() -> None:
    variant = command(__doc__).parse_args().variant
    small, large = layouts_of(variant.geometry)
    whole = Layout(variant.geometry, materials(large.max_pieces)) if variant in WITH_LARGE_ENDINGS else small
    solved = Solution(variant, whole)
    table, calm = solved.table, solved.calm
    write_archive(archive.path_of(variant, "endings"), _filled(table[: small.end], calm[: small.end]))
    if whole is not small:
        parts = [slice(whole.starts[material], whole.starts[material] + size) for material, size in large.sizes.items()]
        if table.max() >> 1 >= 2 * variant.no_progress_moves:
            raise NotImplementedError("the search takes a win for certain one ply after the count has restarted")
        data = b"".join(_filled(_rounded(table[part]), calm[part]) for part in parts)
        write_archive(archive.path_of(variant, downloads.LARGE), data)


if __name__ == "__main__":
    main()
