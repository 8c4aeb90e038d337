"""Measure what each part of the search gains: `python -m tools.engine.ablate VARIANT [--games N] [--nodes N]`.

The whole search plays one that lacks the part, at equal nodes. Over 50% means that the part earns its place.
"""

from game.engine.tuning import Tuning
from tools.engine.command import command
from tools.engine.matches import random_openings
from tools.engine.native.engine import NativeEngine

_PARTS = (
    "window", "extension", "history", "lesson_depth", "reduction", "sacrifice", "standing_depth", "futile_depth",
    "late_depth", "probe_depth",
)  # fmt: skip


def main() -> None:
    parser = command(__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=5000)
    arguments = parser.parse_args()
    openings = random_openings(arguments.variant, arguments.games // 2)
    whole = NativeEngine(arguments.variant, slots=1 << 15)
    for part in _PARTS:
        lacking = NativeEngine(arguments.variant, tuning=Tuning(**{part: 0}), slots=1 << 15)
        print(f"{part}: {whole.match(lacking, openings, arguments.nodes)}", flush=True)


if __name__ == "__main__":
    main()
