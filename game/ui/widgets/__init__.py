"""Controls and containers. Lengths are in points (CSS pixels); only the painter knows device pixels."""
