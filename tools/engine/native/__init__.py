"""The engine once more, compiled by numba, for jobs that need billions of positions. Nothing here is shipped."""
