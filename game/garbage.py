"""A full garbage collection visits all the engine's tables, and can take 100 ms. So it waits for a quiet moment."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_DUE = 40  # collections of the middle generation


def suspend() -> None:
    """Until `resume`. Nearly all that the start makes stays for good, so collecting then only delays the menu."""
    gc.disable()


def resume() -> None:
    gc.freeze()
    gc.unfreeze()  # which leaves it all in the oldest generation, unvisited
    gc.enable()


@contextmanager
def postponed() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(usual[0], usual[1], 100 * _DUE)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def collect_if_due() -> None:
    if gc.get_count()[2] >= _DUE:
        gc.collect()
