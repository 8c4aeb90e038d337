"""Runs in the page's Python after inside.py: what the benchmarks time there."""

import gc
import random
from time import perf_counter
from typing import Any

import pygame

from game.app import App
from game.engine import Engine, Verdict
from game.rules import Position
from game.tasks import Task
from game.ui.panels import setup

_app = next(each for each in gc.get_objects() if isinstance(each, App))
_choose = Engine.choose
_rng = random.Random(1)
thoughts: list[tuple[float, float, int]] = []  # seconds by the clock, seconds in the search, nodes


def _timed_choose(*given: Any, **named: Any) -> Task[Verdict]:
    task, began, searching = _choose(*given, **named), perf_counter(), 0.0
    while True:
        resumed = perf_counter()
        try:
            next(task)
        except StopIteration as stop:
            verdict: Verdict = stop.value
            thoughts.append((perf_counter() - began, searching + perf_counter() - resumed, verdict.nodes))
            return verdict
        searching += perf_counter() - resumed
        yield


Engine.choose = _timed_choose  # type: ignore[method-assign]


def play_a_game(variant: str, level: str, linger: bool = False) -> int:
    """Random taps against the computer, with the clock run forward to skip all waiting. Return its plies.

    To `linger` is to stay at the result until the coach has found the turning point.
    """
    stage = _app.stage
    _app.clock = lambda: stage.now + 2
    stage.change(variant=variant, level=level, opponent="computer", side="first")
    setup.begin_as_chosen(stage, Position.initial(stage.variant))
    scene: Any = _app.scenes.top
    while not (scene.game.outcome and scene.dialog):
        taps = []
        if scene.board.entry and not scene.stale:
            for square in _rng.choice(scene.game.position.legal_moves()).path:
                point = scene.board.grid.centre(square)
                taps += [
                    pygame.Event(kind, pos=point, button=1) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
                ]
        _app.step(*taps)
    while linger and (scene.jobs.working or scene.spare.working):
        _app.step()
    return len(scene.game.moves)
