"""The chat bot: commands written once, served on Telegram, Discord and in the terminal."""
