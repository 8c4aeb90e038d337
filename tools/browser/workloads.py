"""Runs in the page's Python after inside.py: what the benchmarks time there."""

import gc
import random
from time import perf_counter
from typing import Any

import pygame

from game.app import App
from game.engine import Engine, Verdict
from game.play.seats import Computer
from game.rules import Move, Position
from game.tasks import Task
from game.ui.panels import setup

_app = next(each for each in gc.get_objects() if isinstance(each, App))
_think, _choose = Computer.think, Engine.choose
_rng = random.Random(1)
thoughts: list[tuple[float, float, int]] = []  # seconds by the clock, seconds in the search, nodes
_verdicts: list[Verdict] = []


def _noted_choose(*given: Any) -> Task[Verdict]:
    _verdicts[:] = [(yield from _choose(*given))]
    return _verdicts[0]


def _timed_think(*given: Any) -> Task[Move | None]:
    task, began, searching = _think(*given), perf_counter(), 0.0
    while True:
        resumed = perf_counter()
        try:
            next(task)
        except StopIteration:
            [verdict] = _verdicts
            thoughts.append((perf_counter() - began, searching + perf_counter() - resumed, verdict.nodes))
            return verdict.move
        searching += perf_counter() - resumed
        yield


Computer.think, Engine.choose = _timed_think, _noted_choose  # type: ignore[method-assign,assignment]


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
