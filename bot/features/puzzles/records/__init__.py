"""The puzzles that ship, and what is stored about a player's and a group's."""
