"""What holds the scenes: the stage, the stack, destinations and input."""
