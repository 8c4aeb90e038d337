"""How to play, in words and diagrams."""
