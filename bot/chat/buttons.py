"""Buttons, and the limits that the platforms put on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self, TypeAlias

MAX_BUTTON_DATA = 64
"""The most bytes that Telegram lets a button carry."""
MAX_ROWS = 5
MAX_PER_ROW = 5
"""Discord allows this many buttons in a row, and as many rows."""
PER_ROW = 4
"""As many moves as a phone shows whole."""


class Style(Enum):
    PLAIN = auto()
    PRIMARY = auto()
    DANGER = auto()


@dataclass(frozen=True, slots=True)
class Button:
    """A button. A tap is the same as its owner typing the command, while the stamp matches."""

    label: str
    command: str
    text: str = ""
    owner: str = ""
    """A user's id; empty if anyone may tap."""
    stamp: str = ""
    """Which game it was drawn for, and at which move."""
    style: Style = Style.PLAIN
    url: str = ""
    """If set, the button opens this instead."""
    opens_app: bool = False
    """The URL opens inside the chat app, which says who the player is."""

    @property
    def data(self) -> str:
        return "|".join(("1", self.command, self.text, self.owner, self.stamp))

    @classmethod
    def from_data(cls, data: str) -> Self | None:
        match data.split("|"):
            case ["1", command, text, owner, stamp]:
                return cls("", command, text, owner, stamp)
        return None


Keyboard: TypeAlias = tuple[tuple[Button, ...], ...]


def rows(buttons: Sequence[Button], width: int = PER_ROW) -> Keyboard:
    return tuple(tuple(buttons[at : at + width]) for at in range(0, len(buttons), width))
