"""The game without a window: driving it by input events, for tests, contact sheets and the README's pictures."""
