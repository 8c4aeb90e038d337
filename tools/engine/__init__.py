"""Tools that make and test the engine's data. docs/engine.md gives the commands."""

from pathlib import Path

CACHE = Path(__file__).resolve().parents[2] / ".cache"
