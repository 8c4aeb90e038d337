"""Build the endgame tables: `python -m tools.engine.endings VARIANT`. There is no chance in it, so no seed."""

from itertools import combinations, count

import numpy as np
from numpy.typing import NDArray

from game.engine import archive
from game.engine.endings import MATERIALS, SIZE
from game.rules import Variant
from game.rules.geometry import BITS, CROWNHEAD
from tools.engine.command import command, write_archive
from tools.engine.native import endings
from tools.engine.native.board import MAX_MOVES
from tools.engine.native.jit import Bytes, IntRows


def placings(material: tuple[int, int, int, int]) -> IntRows:
    """Every position with this material, as rows of own, enemy and kings, with the first mover to move."""
    groups = [np.array([sum(squares) for squares in combinations(BITS, size)]) for size in material]
    men, enemy_men, kings, enemy_kings = (grid.ravel() for grid in np.meshgrid(*groups, indexing="ij"))
    legal = np.bitwise_count(men | enemy_men | kings | enemy_kings) == sum(material)
    legal &= (men & CROWNHEAD[0] | enemy_men & CROWNHEAD[1]) == 0
    return np.compress(legal, np.stack([men | kings, enemy_men | enemy_kings, kings | enemy_kings], axis=1), axis=0)


def solve(variant: Variant, max_pieces: int = 4) -> tuple[Bytes, NDArray[np.bool_]]:
    """The table, and which of its bytes the game will ever read."""
    table, needed = np.zeros(SIZE, np.uint8), np.zeros(SIZE, np.bool_)
    moves = np.zeros((MAX_MOVES, 4), np.int64)
    for material in MATERIALS:
        opposite = material[1], material[0], material[3], material[2]
        if opposite < material or sum(material) > max_pieces:
            continue
        positions = np.concatenate([placings(each) for each in sorted({material, opposite})])
        links = np.empty((32 * len(positions), 3), np.int64)
        links = links[: endings.link(table, positions, moves, variant.flying_kings, links)]
        needed[links[links[:, 2] < 2, 0]] = True
        while endings.decide(table, links):
            pass
        distance = next(distance for distance in count(1) if not endings.measure(table, links, distance))
        if distance > 2 * variant.no_progress_moves:
            raise ValueError(f"a win with {material} outlasts the no-progress count, which the format cannot say")
        print(f"{material}: {len(positions):,} positions, longest distance {distance}", flush=True)
    return table, needed | (table == endings.LOSS)


def main() -> None:
    variant = command(__doc__).parse_args().variant
    table, needed = solve(variant)
    # A byte that is never read repeats the one before it.
    source = np.maximum.accumulate(np.where(needed, np.arange(SIZE), 0))
    write_archive(archive.path_of(variant, "endings"), table[source].tobytes())


if __name__ == "__main__":
    main()
