"""A player's games: listing them, opening and starring one, and working out their accuracy."""
