"""The parts that several scenes share."""
