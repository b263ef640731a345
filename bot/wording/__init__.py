"""Data as sentences, in the player's language."""
