"""What the engine reads from files: the container, the opening book and the endgame tablebase."""
