"""A private message, for players who ask, when a streak is at risk or a tournament begins."""
