"""Mistakes of whoever runs the bot. The command line prints them and exits with 2."""


class StartError(Exception):
    """The bot cannot start. The message is one line that names the setting to mend."""


class InputError(Exception):
    """What was given on the command line cannot be used."""
