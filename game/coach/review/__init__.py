"""Grading the moves of a game, and saying why."""
