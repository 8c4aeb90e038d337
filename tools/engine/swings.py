"""Learn how far a variant's scores swing: `python -m tools.engine.swings VARIANT [--batches N]`.

Positions are drawn from inside the searches of self-play, since that is where margins are applied, and each gets a
short search of its own. Samples are kept in the cache, so a run that was stopped goes on where it was.
"""

from functools import partial
from math import log2

import numpy as np

from game.engine.data import archive
from game.engine.data.downloads import SWINGS
from game.engine.evaluation.features import Shape
from game.engine.evaluation.swings import STEPS
from game.engine.evaluation.weights import BYTE_BIAS
from tools.engine import CACHE
from tools.engine.command import command, kept_array, write_archive
from tools.engine.native import swings
from tools.engine.native.engine import NativeEngine
from tools.engine.native.jit import IntRows
from tools.engine.weights import Weights

_BATCH = 480_000
_GAME_NODES, _OWN_NODES, _EPOCHS = 1_000, 150, 2
_TRUST = 0.8  # doublings of the margins for each logit
# A typical position's share of the plain margins, which must allow for the wildest too. By whether kings fly.
_TYPICAL = {False: 0.6, True: 0.85}


def _sample(player: NativeEngine, batch: int) -> IntRows:
    """Long endings would give most of the samples, so they are thinned."""
    rng, parts, army = np.random.default_rng(batch), list[IntRows](), player.variant.geometry.army
    while sum(map(len, parts)) < _BATCH:
        seen = player.searched_positions(_GAME_NODES, int(rng.integers(1 << 31)))
        pieces = np.bitwise_count(seen[:, 0] | seen[:, 1]) / army
        parts.append(seen[rng.random(len(seen)) < np.select([pieces < 0.7, pieces <= 1], [0.3, 0.6], 1)])
    samples = np.pad(np.concatenate(parts), [(0, 0), (0, 1)])
    swings.measure(player.state, samples, _OWN_NODES)
    return samples


def fit(player: NativeEngine, shape: Shape, samples: IntRows) -> bytes:
    rng, entries = np.random.default_rng(0), np.zeros((shape.entries, 4), np.float32)
    entries[:, 2:] = 10
    for _ in range(_EPOCHS):
        swings.descend(player.state, rng.permutation(samples), entries, means := np.zeros(2, np.float32))
    doublings = _TRUST * entries[:, :2]
    doublings[: shape.sizes[0]] += log2(_TYPICAL[player.variant.flying_kings]) - _TRUST * means
    return (np.rint(STEPS * doublings.T) + BYTE_BIAS).astype(np.uint8).tobytes()


def main() -> None:
    parser = command(__doc__)
    parser.add_argument("--batches", type=int, default=4)
    options = parser.parse_args()
    variant, batches = options.variant, []
    player = NativeEngine(variant, weights := Weights.read(variant), slots=1 << 13)
    for batch in range(options.batches):
        path = CACHE / "training" / f"{variant.name}-swings" / f"samples-{batch:03}.npy"
        batches.append(kept_array(path, partial(_sample, player, batch)))
        print(f"Sampled {batch + 1} of {options.batches} batches", flush=True)
    write_archive(archive.path_of(variant, SWINGS), fit(player, weights.shape, np.concatenate(batches)))


if __name__ == "__main__":
    main()
