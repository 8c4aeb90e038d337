"""A small player compiled by numba, for jobs that need billions of positions. Nothing here is shipped.

Tests hold its rules and its evaluation equal to the game's. Its search is its own, and need not follow the game's.
"""
