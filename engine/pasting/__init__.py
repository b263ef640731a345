"""Reading a position that a player typed or pasted. `engine.any_game` is the public way in."""
