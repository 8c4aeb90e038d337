"""The puzzles, and one sitting at one."""
