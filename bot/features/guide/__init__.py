"""Explaining the bot and the game: the greeting, /start, /help, /rules and /tutorial."""
