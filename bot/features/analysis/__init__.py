"""Looking into a game: the solver, the coach's review, the replay and the table file."""
