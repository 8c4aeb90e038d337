"""Tools that make and check the coach's data: winning chances, puzzles, and the games that test the review."""
