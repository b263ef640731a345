"""A player's settings and statistics, and erasing them."""
