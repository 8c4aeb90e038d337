"""One file per screen. They reach each other through `game.ui.routes`."""
