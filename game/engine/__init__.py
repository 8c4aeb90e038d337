"""The computer player. The names listed here are the public API; importing them loads no search and no data."""

from game.engine.engine import Engine
from game.engine.levels import LEVELS, Level
from game.engine.verdict import Proof, Verdict

__all__ = ["LEVELS", "Engine", "Level", "Proof", "Verdict"]
