"""The learned evaluation as arrays, in the form that `game.engine.evaluation.learned` reads."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.evaluation.features import UNITS, shape_of
from game.rules import Variant
from tools.engine.command import read_archive, write_archive


class Weights(NamedTuple):
    links: NDArray[np.int16]  # from each feature to each unit; the last row is the bias
    entries: NDArray[np.int32]  # of all tables: the ending weight, plus 65536 times the opening's excess over it

    @staticmethod
    def read(variant: Variant, path: Path) -> "Weights":
        data, shape = read_archive(path), shape_of(variant.geometry)
        links = np.frombuffer(data, "<i2", (shape.features + 1) * UNITS)
        return Weights(links.reshape(-1, UNITS), np.frombuffer(data, "<i4", shape.entries, links.nbytes))

    def write(self, path: Path) -> None:
        write_archive(path, self.links.astype("<i2").tobytes() + self.entries.astype("<i4").tobytes())
