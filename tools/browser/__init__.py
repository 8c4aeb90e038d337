"""Driving the built game in a real browser, for the tests and the benchmarks."""

import sys
from pathlib import Path

_BUILD = str(Path(__file__).resolve().parents[2] / "build")
if _BUILD not in sys.path:
    sys.path.append(_BUILD)  # for `packing`
