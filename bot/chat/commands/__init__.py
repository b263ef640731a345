"""The chat commands. Each is written once, takes a Context and returns a Reply."""
