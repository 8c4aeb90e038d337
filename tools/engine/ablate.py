"""Measure what each part of the search gains: `python -m tools.engine.ablate VARIANT [--games N] [--nodes N]`.

The whole search plays one that lacks the part, at equal nodes. Over 50% means that the part earns its place.
"""

from game.engine import Engine
from game.engine.search.tuning import TUNING, Tuning
from game.rules import Game, Variant
from tools.engine.command import command
from tools.engine.matches import Player, analyst, match, random_openings

_PARTS = (
    "window", "extension", "history", "history_depth", "reduction", "sacrifice", "reverse_depth", "futility_depth",
    "late_depth", "probcut_depth",
)  # fmt: skip


def _player(variant: Variant, tuning: Tuning, nodes: int) -> Player:
    return analyst(Engine(variant, tuning=tuning), nodes)


def main() -> None:
    parser = command(__doc__)
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--nodes", type=int, default=3000)
    parser.add_argument("--part", choices=_PARTS, help="only this one")
    options = parser.parse_args()
    variant, nodes = options.variant, options.nodes
    openings = [*map(Game, random_openings(variant, options.games // 2))]
    for part in [options.part] if options.part else _PARTS:
        tally = match(_player(variant, TUNING, nodes), _player(variant, Tuning(**{part: 0}), nodes), openings)
        print(f"{part}: {tally}", flush=True)


if __name__ == "__main__":
    main()
