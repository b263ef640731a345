"""The chat bot: commands written once, served on Telegram, Discord and in the terminal."""

from bot import old_names

old_names.install()
