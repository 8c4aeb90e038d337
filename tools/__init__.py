"""Training, matches, benchmarks and pictures. Nothing here is shipped."""
