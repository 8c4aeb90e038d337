"""What a position is worth as it stands."""
