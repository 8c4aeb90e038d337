"""What the search keeps for each ply."""

from __future__ import annotations

from itertools import pairwise

from game.engine.evaluation.accumulator import Model
from game.engine.search.transposition import WORDS, Table
from game.rules.fast.moves import FastMove, Moves


class Frame:
    __slots__ = (
        "below", "cache", "capture_mask", "captures", "enemy_can_capture", "enemy_mask", "found", "hint", "key", "line",
        "margin", "offset", "plain", "ply", "side", "slot", "steps",
    )  # fmt: skip

    below: Frame

    # Left here by `Search.visit` for the task that it returns.
    key: int
    slot: int
    captures: Moves
    hint: int  # the table's best move, by its place among those generated, or -1
    margin: int  # by which a shallow search must clear beta to stand in for the full one, or 0 if none is to be tried

    def __init__(self, model: Model, ply: int, side: int, table: Table) -> None:
        self.ply, self.side = ply, side
        self.offset = WORDS * side  # of its slot from that of the same pieces with the other side to move
        self.found = table.found[side]
        self.capture_mask, self.enemy_mask = model.capture_masks[side], model.capture_masks[1 - side]
        self.cache = model.capture_caches[side]
        self.plain = self.cache.plain
        self.steps, self.enemy_can_capture = model.rules.steps[side], model.rules.can_capture[1 - side]
        self.line: tuple[FastMove, ...] = ()  # the principal variation from here


def first_frame(model: Model, root_side: int, plies: int, table: Table) -> Frame:
    """The frame after the root's move, with all those below it."""
    frames = [Frame(model, ply, root_side ^ ply & 1, table) for ply in range(1, plies)]
    for frame, below in pairwise(frames):
        frame.below = below
    return frames[0]
