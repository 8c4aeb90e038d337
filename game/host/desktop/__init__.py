"""The desktop's host. Nothing in this package is packed for the browser."""
