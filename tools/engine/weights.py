"""The learned evaluation as arrays, and its file, which `game.engine.evaluation.weights` describes."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.data import archive
from game.engine.evaluation.features import Shape
from game.engine.evaluation.weights import BYTE_BIAS, COUNTS, WEIGHT_SHIFT, material_bias, read
from game.rules import Variant
from game.tasks import finish
from tools.engine.command import read_archive, write_archive


class Weights(NamedTuple):
    shape: Shape
    links: NDArray[np.int16]  # from each feature to each unit; the last row is the bias
    entries: NDArray[np.int32]  # of all tables: the weight, plus 65536 times its change for each piece

    @staticmethod
    def read(variant: Variant, path: Path | None = None) -> "Weights":
        """The shipped ones, unless a path is given."""
        stored = finish(read(variant.geometry, read_archive(path or archive.path_of(variant, "weights"))))
        entries = (np.concatenate(stored.tables) >> WEIGHT_SHIFT).astype(np.int32)
        entries[: stored.shape.sizes[0]] -= material_bias(len(stored.shape.regions))
        entries[stored.shape.sizes[0] :] -= BYTE_BIAS * 0x10001
        return Weights(stored.shape, np.array(stored.links, np.int16), entries)

    def write(self, path: Path) -> None:
        shape = self.shape
        material, patterns = np.split(self.entries, shape.sizes[:1])
        planes = (patterns + BYTE_BIAS * 0x10001).astype("<i4").view(np.uint8)
        parts = (
            np.array(shape.regions, "<u8"),
            self.links.astype("<i2"),
            material.astype("<i4"),
            planes[::4],
            planes[2::4],
        )
        write_archive(path, COUNTS.pack(shape.units, len(shape.regions)) + b"".join(part.tobytes() for part in parts))
