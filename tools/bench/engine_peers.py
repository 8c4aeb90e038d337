"""Matches against other engines. Ours gets, for each move, the processor time that theirs has used on average."""

from collections.abc import Iterator
from contextlib import closing

from game.rules import AMERICAN
from tools.bench import Figure
from tools.engine.matches import Timed, deck, match, timed_player
from tools.peers.py_draughts import PyDraughts
from tools.peers.rapid_draughts import RapidDraughts


def measure() -> Iterator[Figure]:
    yield _match("py-draughts", Timed(PyDraughts(ms=15)))
    with closing(RapidDraughts(depth=6)) as rapid:
        yield _match("rapid-draughts", Timed(rapid, lambda: rapid.seconds))


def _match(name: str, theirs: Timed) -> Figure:
    ours = Timed(timed_player(AMERICAN, lambda: theirs.ms))
    tally = match(ours, theirs, deck(AMERICAN, 50))
    measured = f"{tally}, at {ours.ms:.0f} ms a move against {theirs.ms:.0f}"
    return Figure(f"Against {name}", measured, "90%, at most one loss", tally.share >= 0.9 and tally.losses <= 1)
