"""What platforms and commands say to each other. All text here is plain, never markup."""

import re
import unicodedata
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self, TypeAlias

from engine.moves import Action
from engine.view import View
from renderers.labels import Labels
from renderers.layout import UPRIGHT, Shape
from renderers.picture import render_png
from renderers.text import text_grid, text_list
from renderers.theme import Theme, theme_named

MAX_TEXT = 500
"""Characters that a player may send after a command."""
MAX_BUTTON_DATA = 64
"""In bytes: Telegram's limit."""


@dataclass(frozen=True, slots=True)
class User:
    platform: str
    id: str
    name: str
    anonymous: bool = False
    """Speaking as a group or channel, so there is nobody to keep a game for."""
    language: str = ""
    """Their client's, as the platform names it."""

    @property
    def key(self) -> str:
        return f"{self.platform}:{self.id}"


@dataclass(frozen=True, slots=True)
class Chat:
    platform: str
    id: str
    is_group: bool = False
    thread: str = ""
    """The forum topic or the server's channel."""

    @property
    def key(self) -> str:
        return f"{self.platform}:{self.id}"


class Style(Enum):
    PLAIN = auto()
    PRIMARY = auto()
    DANGER = auto()


@dataclass(frozen=True, slots=True)
class Button:
    """Tapping it is the same as its owner typing the command, while the stamp still matches."""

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


@dataclass(frozen=True, slots=True)
class Request:
    id: str
    """The same when the platform delivers one message twice."""
    user: User
    chat: Chat
    command: str
    text: str = ""
    tap: Button | None = None
    is_admin: bool | None = None
    """None where the platform has to be asked."""

    @classmethod
    def typed(cls, id: str, user: User, chat: Chat, message: str) -> Self:
        """``/name text``; text with no command in front has an empty ``command``."""
        if match := re.match(r"\s*/([^\W\d]*)(?:@\w+)?(.*)", message, re.DOTALL):
            return cls(id, user, chat, match[1].lower(), match[2].strip())
        return cls(id, user, chat, "", message.strip())

    @classmethod
    def tapped(cls, id: str, user: User, chat: Chat, data: str) -> Self:
        button = Button.from_data(data) or Button("", "")
        return cls(id, user, chat, button.command, button.text, button)


@dataclass(frozen=True, slots=True)
class Look:
    name: str = "light"
    four_colours: bool = True

    @property
    def theme(self) -> Theme:
        return theme_named(self.name, four_colours=self.four_colours)


@dataclass(frozen=True, slots=True)
class Board:
    """Drawn only when it is sent, so a board that a newer one overtakes costs nothing."""

    view: View
    labels: Labels
    look: Look
    hint: Action | None = None

    def png(self, shape: Shape = UPRIGHT) -> bytes:
        theme = self.look.theme
        return render_png(self.view, hint=self.hint, labels=self.labels, theme=theme, shape=shape)

    def grid(self) -> str:
        return text_grid(self.view, self.labels)

    def description(self) -> str:
        return text_list(self.view, self.labels)


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    alt_text: str

    def png(self, shape: Shape = UPRIGHT) -> bytes:
        return self.data

    def description(self) -> str:
        return self.alt_text


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes

    @property
    def is_animation(self) -> bool:
        return self.name.endswith(".gif")


@dataclass(frozen=True, slots=True)
class Reply:
    text: str = ""
    picture: Board | Picture | None = None
    buttons: Keyboard = ()
    file: File | None = None
    notice: str = ""
    """For the asker alone where the platform allows: a toast or an ephemeral message."""
    in_place: bool = False
    """After a tap, this takes the place of the tapped message."""
    skippable: bool = False
    """A newer board for the same player makes this one needless."""
    redraw: bool = False
    """Nothing changed; this only brings an outdated message up to date."""
    private: bool = False
    """No part of it may show in a group."""
    on_sent: Callable[[str], Awaitable[None]] | None = None
    """Is told the id of the message."""
    later: Callable[[], Awaitable["Reply"]] | None = None
    """Gives a second reply, after a search. The platform calls it once this one is on its way."""
    amends: bool = False
    """This only improves on the board just shown, and takes its place."""
    game: str = ""
    """Set if this is the live board of that game, which makes any earlier one needless."""
    final: bool = False
    """The game is over, so this board stays."""

    @property
    def board(self) -> Board | None:
        return self.picture if isinstance(self.picture, Board) else None

    @property
    def is_message(self) -> bool:
        return bool(self.text or self.picture or self.file)


_DIRECTION_CONTROLS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_LINK_STARTS = re.compile(r"([@/#<$]|[.:](?=[^\s\d]))")


def plain(text: str, limit: int = 32) -> str:
    """A player's words, fit to quote: one short line that no client turns into a link or mention.

    Both platforms find those in plain text; an invisible word joiner stops them.
    """
    visible = (
        letter
        for letter in " ".join(text.split())
        if unicodedata.category(letter) not in ("Cc", "Cs") and letter not in _DIRECTION_CONTROLS
    )
    line = "".join(visible).replace("\u2060", "")
    if len(line) > limit:
        line = line[: limit - 1] + "…"
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in line):
        line = f"\u2068{line}\u2069"  # Or right-to-left letters would reorder the line around them.
    return _LINK_STARTS.sub("\\1\u2060", line)


def split_text(text: str, limit: int) -> list[str]:
    """Pieces within the limit, cut between paragraphs or lines where there are any."""
    pieces = []
    while len(text) > limit:
        cuts = (text.rfind(gap, limit // 2, limit) for gap in ("\n\n", "\n", " "))
        cut = next((cut for cut in cuts if cut > 0), limit)
        pieces.append(text[:cut])
        text = text[cut:].lstrip()
    return [*pieces, text]
