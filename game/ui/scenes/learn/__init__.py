"""Puzzles, lessons and the manual."""
