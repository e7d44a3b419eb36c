"""The player's first-person arms and leg."""
