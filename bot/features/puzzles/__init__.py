"""Short puzzles from real games, each player's puzzle rating, and a group's race on one."""
