"""A game as short text and plain data, for storing."""
