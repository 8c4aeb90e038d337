"""The one search: `root` deepens over `pvs`."""
