"""Search and perft speed beside the first release's. The two take short turns, so that a busy machine slows both."""

from collections.abc import Iterator
from contextlib import closing
from statistics import median

from tools.bench import Figure
from tools.release import COMMIT, ROOT, Interpreter, released

_TURNS = 40
_SETUP = """
from time import process_time as clock
from game.rules.perft import perft
from tools.engine.workload import *
from game.rules import VARIANTS
engines = {name: Engine(variant) for name, variant in VARIANTS.items()}
def search(name, turn):
    return search_rate(engines[name], openings(VARIANTS[name])[turn % 4], clock, 30_000)
def count(name, turn):
    position, started = openings(VARIANTS[name])[turn % 4].position, clock()
    return perft(position, 7) / (clock() - started)
"""


def measure() -> Iterator[Figure]:
    with closing(Interpreter(ROOT, _SETUP)) as ours, closing(Interpreter(released(), _SETUP)) as theirs:
        for title, work in ("Search", "search"), ("Perft", "count"):
            for name in theirs("list(VARIANTS)"):
                calls = [f"{work}({name!r}, {turn})" for turn in range(_TURNS)]
                ratio = median(ours(call) / theirs(call) for call in calls)
                yield Figure(f"{title} speed against {COMMIT}, {name}", f"{ratio:.1%}", "at least 95%", ratio >= 0.95)
