"""Hints, analysis, game review, puzzles, lessons and the manual: logic and words only."""
