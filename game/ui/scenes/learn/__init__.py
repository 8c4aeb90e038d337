"""Puzzles, lessons, the player's own mistakes, and the manual."""
