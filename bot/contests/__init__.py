"""Tournaments and dailies: one deal, many players, one table. See docs/tournaments.md."""
