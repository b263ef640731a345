"""What all contests share: one deal, entries, standings, and closing. See docs/tournaments.md."""
