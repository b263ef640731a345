"""A player's one casual game: starting it, restarting it, and ending any game."""
