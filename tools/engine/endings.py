"""Build the tablebase: `python -m tools.engine.endings VARIANT`. There is no chance in it, so no seed."""

from itertools import combinations, count

import numpy as np
from numpy.typing import NDArray

from game.engine.data import archive
from game.engine.data.tablebase import DRAW, LOSS, UNSURE, layout_of
from game.rules import Position, Side, Variant
from game.rules.counts import Counts
from tools.engine.command import command, write_archive
from tools.engine.native import endings
from tools.engine.native.board import COLUMNS, MAX_MOVES
from tools.engine.native.jit import Bytes, IntRows

Material = tuple[int, int, int, int]


def placings(variant: Variant, material: Material) -> IntRows:
    """Every position with this material, as rows of own, enemy and kings, with the first mover to move."""
    bits, (far, near) = variant.geometry.bits, variant.geometry.crownhead
    groups = [np.array([sum(squares) for squares in combinations(bits, size)]) for size in material]
    men, enemy_men, kings, enemy_kings = (grid.ravel() for grid in np.meshgrid(*groups, indexing="ij"))
    legal = np.bitwise_count(men | enemy_men | kings | enemy_kings) == sum(material)
    legal &= (men & far | enemy_men & near) == 0
    return np.compress(legal, np.stack([men | kings, enemy_men | enemy_kings, kings | enemy_kings], axis=1), axis=0)


class Solver:
    """Where several counts run at once, one distance cannot follow them all.

    A `strict` solver asks that the nearest way to a win fit in each of them, so its wins are sure. The other asks only
    what the rules ask in any case, so its draws are sure.
    """

    def __init__(self, variant: Variant, *, strict: bool) -> None:
        self._variant, self._strict, self._index = variant, strict, endings.index_for(variant)
        self._limits = [limit for limit in variant.draws.endings if strict or not limit.on_long_diagonal]
        size = layout_of(variant.geometry).size
        self.table, self._running, self._allowed, self._waits = (np.zeros(size, np.uint8) for _ in range(4))
        self.needed = np.zeros(size, np.bool_)  # the bytes that the game will ever read
        for material in layout_of(variant.geometry).materials:
            opposite = material[1], material[0], material[3], material[2]
            if material <= opposite:
                self._solve(sorted({material, opposite}))
        self.needed |= self.table == LOSS

    def _solve(self, materials: list[Material]) -> None:
        table, groups = self.table, [placings(self._variant, material) for material in materials]
        for material, positions in zip(materials, groups, strict=True):
            self._note_limits(material, positions)
        positions = np.concatenate(groups)
        links, moves = np.empty((32 * len(positions), 3), np.int64), np.zeros((MAX_MOVES, COLUMNS), np.int64)
        by_crowning = sum(limit.restarted_by_crowning << bit for bit, limit in enumerate(self._limits))
        links = links[: endings.link(self._index, table, self._running, by_crowning, positions, moves, links)]
        self.needed[links[links[:, 2] != endings.CAPTURES, 0]] = True
        if self._variant.draws.endings:
            links[links[:, 2] == endings.CAPTURES, 2] = endings.RESTARTS
        while True:
            while endings.decide(table, links):
                pass
            distance = next(distance for distance in count(1) if not endings.measure(table, links, distance))
            places = links[:, 0]
            late = table[places] >> 1 > self._allowed[places] + 1
            if self._strict and distance > 2 * self._variant.no_progress_moves:
                self._waits[places] = 0
                for each in range(1, distance + 1):
                    endings.measure_waits(table, self._waits, links, each)
                late |= self._waits[places] > 2 * self._variant.no_progress_moves
            else:  # no wait is longer than its distance
                self._waits[places] = np.maximum(table[places] >> 1, 1) - 1
            if not late.any():
                break
            # Those are draws, so whatever relied on them must be worked out again.
            table[places] = DRAW
            links = np.compress(~late, links, axis=0)
        print(f"{materials[0]}: {len(positions):,} positions, longest distance {distance}", flush=True)

    def _note_limits(self, material: Material, positions: IntRows) -> None:
        """Positions of one material differ in their limits only by whether the lone piece is on the long diagonal."""
        variant, places = self._variant, np.zeros(len(positions), np.int64)
        endings.find_all(self._index, positions, places)
        smaller = positions[:, int(material[0] + material[2] > material[1] + material[3])]
        on_diagonal = smaller & variant.geometry.long_diagonal != 0
        for alike in on_diagonal, ~on_diagonal:
            own, enemy, kings = positions[alike][0].tolist()
            counts = Counts.at(Position(variant, own, enemy, kings, Side.FIRST)).endings
            plies, quiet = [counts[each] for each in self._limits if each in counts], 2 * variant.no_progress_moves
            by_men = plies and material[0] + material[1]  # whose steps restart only the no-progress count
            self._allowed[places[alike]] = (min if self._strict else max)(plies) if by_men else min([quiet, *plies])
            self._running[places[alike]] = sum((each in counts) << bit for bit, each in enumerate(self._limits))


def solve(variant: Variant) -> tuple[Bytes, NDArray[np.bool_]]:
    """The table, and which of its bytes the game will ever read."""
    solved = Solver(variant, strict=True)
    if variant.draws.endings:
        unsure = (solved.table == DRAW) & (Solver(variant, strict=False).table != DRAW)
        solved.table[unsure] = UNSURE
        print(f"{(unsure & solved.needed).sum():,} of {solved.needed.sum():,} positions are unsure")
    return solved.table, solved.needed


def main() -> None:
    variant = command(__doc__).parse_args().variant
    table, needed = solve(variant)
    # A byte that is never read repeats the one before it.
    source = np.maximum.accumulate(np.where(needed, np.arange(len(table)), 0))
    write_archive(archive.path_of(variant, "endings"), table[source].tobytes())


if __name__ == "__main__":
    main()
