"""Test whether each part of the search gains: `python -m tools.engine.ablate VARIANT [--nodes N] [--python]`.

The whole search plays one that lacks the part, at equal nodes, until a sequential test can tell 51.5% from 50%. The
compiled player does it unless `--python` asks for the game's own search, which takes twenty times as long. The part
`stride` is Master's way of skipping depths in play, and only the compiled player tries it.
"""

from collections.abc import Callable

from game.engine import LEVELS, Engine
from game.engine.search.tuning import TUNING, Tuning
from game.rules import Game, Position, Variant
from tools.engine.command import command
from tools.engine.matches import Tally, analyst, match, random_openings
from tools.engine.native.engine import NativeEngine
from tools.engine.sequential import gains

_PARTS = (
    "sacrifice",
    "probcut_depth",
    "reduction",
    "window",
    "extension",
    "history",
    "reverse_depth",
    "futility_depth",
    "stride",
)
_SHARE = 0.515
_MOST_PAIRS = 1500
_SLOTS = 1 << 15


def _in_python(variant: Variant, lacking: Tuning, nodes: int) -> Callable[[Position], Tally]:
    whole, other = (analyst(Engine(variant, tuning=tuning), nodes) for tuning in (TUNING, lacking))
    return lambda opening: match(whole, other, [Game(opening)])


def _compiled(variant: Variant, lacking: Tuning, nodes: int, stride: int = 1) -> Callable[[Position], Tally]:
    whole, other = NativeEngine(variant, slots=_SLOTS, stride=stride), NativeEngine(variant, None, _SLOTS, lacking)
    return lambda opening: whole.match(other, [opening], nodes)


def main() -> None:
    parser = command(__doc__)
    parser.add_argument("--nodes", type=int, default=20_000)
    parser.add_argument("--python", action="store_true")
    parser.add_argument("--part", choices=_PARTS, help="only this one")
    options = parser.parse_args()
    openings = random_openings(options.variant, _MOST_PAIRS)
    for part in [options.part] if options.part else _PARTS:
        if part == "stride":
            pair = _compiled(options.variant, TUNING, options.nodes, LEVELS["master"].stride)
        else:
            pair = (_in_python if options.python else _compiled)(options.variant, Tuning(**{part: 0}), options.nodes)
        gained, tally = gains(pair, openings, _SHARE)
        print(
            f"{part}: {tally}, {'undecided' if gained is None else 'gains' if gained else 'does not gain'}", flush=True
        )


if __name__ == "__main__":
    main()
