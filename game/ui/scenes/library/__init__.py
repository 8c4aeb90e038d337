"""Saved games, and those of a file."""
