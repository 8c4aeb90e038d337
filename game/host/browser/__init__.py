"""The browser's host. Its other half is the page's script, whose sources are in build/page/host."""
