"""The menu, and the pages about the player and the program."""
