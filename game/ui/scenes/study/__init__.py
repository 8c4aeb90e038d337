"""Looking at games and positions."""
