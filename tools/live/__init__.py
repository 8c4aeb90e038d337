"""Relays for tests and benchmarks, all on this machine."""
