"""Playing a distant friend through a relay, which is trusted with nothing."""
