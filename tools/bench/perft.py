"""Every published perft count: by the game's generator up to 20 million paths, and all by the compiled one."""

import json
from collections.abc import Iterator
from pathlib import Path

from game.rules import VARIANTS, read_fen
from game.rules.perft import perft
from tools.bench import Figure
from tools.engine.native import perft as native

_PUBLISHED = Path(__file__).resolve().parents[2] / "tests" / "data" / "perft.json"
_MOST_IN_PYTHON = 20_000_000


def measure() -> Iterator[Figure]:
    for case in json.loads(_PUBLISHED.read_bytes()):
        position, counts = read_fen(VARIANTS[case["variant"]], case["fen"]), case["counts"]
        merged, shallow = case.get("merged", False), sum(count <= _MOST_IN_PYTHON for count in counts)
        ours = perft(position, shallow, merged=merged) == counts[shallow - 1]
        right = sum(native.perft(position, depth, merged=merged) == count for depth, count in enumerate(counts, 1))
        measured = (
            f"the game {'agrees' if ours else 'differs'} at depth {shallow}; "
            f"compiled, {right} of {len(counts)} counts, up to {counts[-1]:,}"
        )
        yield Figure(f"{case['variant']} {case['fen'][:20]}", measured, "all", ours and right == len(counts))
