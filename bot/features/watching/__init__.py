"""Watching another player's game, live and read-only."""
