"""What `spider-bot doctor` reports, a line for each check."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    mark: Literal["ok", "note", "FAULT"]
    text: str


def ok(text: str) -> Finding:
    return Finding("ok", text)


def note(text: str) -> Finding:
    """Something that limits the bot, but that its host may have chosen."""
    return Finding("note", text)


def fault(text: str) -> Finding:
    """The text says what is wrong and, after a semicolon, how to mend it."""
    return Finding("FAULT", text)
