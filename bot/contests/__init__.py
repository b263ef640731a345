"""Tournaments and dailies: one deal, many players, shared standings. See docs/tournaments.md."""
