"""Who a player is, and what is stored for them: preferences, games and statistics."""
