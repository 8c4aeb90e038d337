"""Lessons played on the board."""
