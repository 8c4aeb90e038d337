"""What the engine is asked about one position."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.levels import Level
from game.engine.verdict import Verdict
from game.rules import Game


class Request(NamedTuple):
    game: Game
    level: Level
    out_of_time: Callable[[], bool]
    lines: int = 1
    playing: bool = True  # and not analysing
    on_depth: Callable[[Verdict], None] | None = None
