"""Crownhead: American checkers and Spanish draughts."""

__version__ = "1.0.0"
