"""Mistakes of whoever runs the bot. The command line prints them and exits with 2."""


class StartError(Exception):
    """The bot cannot start. The message is one line that names the setting to mend."""


class OtherCopyError(StartError):
    """Another copy of the bot has this one's players, so this one must serve no platform."""


class InputError(Exception):
    """What was given on the command line cannot be used."""
