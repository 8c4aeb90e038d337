"""The one board that every scene shares: it is handed legal moves and reports the chosen one."""
