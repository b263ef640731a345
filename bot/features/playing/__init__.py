"""Playing the active game: the commands and page requests for the core's moves and hints."""
