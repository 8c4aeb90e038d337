"""Perft and search speed beside py-draughts and under Pyodide, the length of slices, and memory."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

from game.engine import Engine
from game.engine.data import archive
from game.engine.data.downloads import LARGE, SWINGS
from game.rules import AMERICAN, SPANISH, Position
from game.rules.perft import perft
from game.rules.variant import AT_HAND
from tools.bench import Figure
from tools.engine import workload
from tools.peers.py_draughts import PyDraughts

ROOT = Path(__file__).resolve().parents[2]

_ROUNDS = 3
_MEMORY = """
import json, resource, sys, time
from tools.engine.workload import slices
times = slices(50, 2000, time.process_time)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps([*times, peak / 1e6]))
"""


def measure() -> Iterator[Figure]:
    # First, because a child process starts its memory peak from this one's size.
    child = subprocess.run([sys.executable, "-c", _MEMORY], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    usual, worst, megabytes = json.loads(child.stdout)
    yield Figure("Search slice, p99", f"{usual} ms (longest {worst} ms)", "at most 6 ms", usual <= 6)
    yield Figure("Memory after 50 games, with Python's own", f"{megabytes:.0f} MB", "under 100 MB", megabytes < 100)
    files = (path for variant in AT_HAND for path in archive.FOLDER.glob(f"{variant.name}-*"))
    size = sum(path.stat().st_size for path in files if not path.stem.endswith((LARGE, SWINGS))) / 1e6
    yield Figure("Engine data in the first download", f"{size:.2f} MB", "under 3.5 MB", size < 3.5)
    yield from _perft()
    yield from _search()


def _perft() -> Iterator[Figure]:
    start, peer = Position.initial(AMERICAN), PyDraughts()
    rates = [(_rate(lambda: perft(start, 8)), _rate(lambda: peer.perft(start, 7))) for _ in range(_ROUNDS)]
    yield _ratio("Perft leaves a second, against py-draughts", rates, 6)


def _search() -> Iterator[Figure]:
    sys.path.insert(0, str(ROOT / "build"))
    from packing.pyodide import pyodide_folder

    node = ["node", str(ROOT / "tools" / "engine" / "pyodide.mjs"), str(pyodide_folder()), str(ROOT)]
    with subprocess.Popen(node, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as pyodide:

        def in_pyodide(expression: str) -> Any:
            assert pyodide.stdout
            print(expression, file=pyodide.stdin, flush=True)
            return json.loads(pyodide.stdout.readline())

        usual, worst = in_pyodide("slices(2, 10_000, clock)")
        yield Figure("Search slice under Pyodide, p99", f"{usual} ms (longest {worst} ms)", "at most 6 ms", usual <= 6)
        american, spanish = Engine(AMERICAN), Engine(SPANISH)
        ours, theirs, flying, browser = [], [], [], []
        for number in [*range(len(workload.openings(AMERICAN)))] * _ROUNDS:
            game, peer = workload.openings(AMERICAN)[number], PyDraughts(ms=400)
            ours.append(workload.search_rate(american, game, process_time))
            started = process_time()
            peer(game)
            theirs.append(peer.nodes / (process_time() - started))
            flying.append(workload.search_rate(spanish, workload.openings(SPANISH)[number], process_time))
            browser.append(in_pyodide(f"search_rate(engine, openings(engine.variant)[{number}], clock)"))
    yield _ratio("Search nodes a second, against py-draughts", list(zip(ours, theirs, strict=True)), 8)
    share = median(PyDraughts(ms=400).share_counted_once(game) for game in workload.openings(AMERICAN))
    once = [(our, share * their) for our, their in zip(ours, theirs, strict=True)]
    yield _ratio("The same, with its horizon nodes counted once like ours", once, 8)._replace(target="", met=None)
    yield _ratio("Spanish nodes a second, against American", list(zip(flying, ours, strict=True)), 0.6)
    yield _ratio("Pyodide nodes a second, against the desktop", list(zip(browser, ours, strict=True)), 0.35)


def _rate(work: Callable[[], int]) -> float:
    started = process_time()
    return work() / (process_time() - started)


def _ratio(name: str, pairs: list[tuple[float, float]], target: float) -> Figure:
    ratio = median(first / second for first, second in pairs)
    first, second = map(median, zip(*pairs, strict=True))
    return Figure(name, f"{ratio:.2f} times ({first:,.0f} and {second:,.0f})", f"at least {target}", ratio >= target)
