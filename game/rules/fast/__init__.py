"""The rules in the form that a search needs, worked out from the same gaits and laws as `movegen`."""
