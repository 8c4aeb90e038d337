"""All that the player sees and hears."""
