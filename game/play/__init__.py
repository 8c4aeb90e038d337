"""Refereeing a match between two seats. Nothing here knows of a screen."""
