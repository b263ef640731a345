"""What a command answers. All text here is plain, never markup."""

from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from bot.chat.buttons import Keyboard
from bot.players.live_boards import LiveGame as LiveGame
from bot.players.player import Look
from engine.moves import Action
from engine.view import View
from renderers.labels import Labels
from renderers.layout import UPRIGHT, Shape
from renderers.picture import render_png
from renderers.text import text_grid, text_list
from renderers.theme import Theme, theme_named


def theme_of(look: Look) -> Theme:
    return theme_named(look.name, four_colours=look.four_colours)


@dataclass(frozen=True, slots=True)
class Board:
    """A table's picture. It is drawn only when sent, so one that is overtaken costs nothing."""

    view: View
    labels: Labels
    look: Look
    hint: Action | None = None

    def png(self, shape: Shape = UPRIGHT) -> bytes:
        return (_draw if self.view.moves else _draw_opening)(self, shape)

    def grid(self) -> str:
        return text_grid(self.view, self.labels)

    def description(self) -> str:
        return text_list(self.view, self.labels)


def _draw(board: Board, shape: Shape) -> bytes:
    theme = theme_of(board.look)
    return render_png(board.view, hint=board.hint, labels=board.labels, theme=theme, shape=shape)


_draw_opening = lru_cache(maxsize=16)(_draw)
"""All who enter a contest get the same first picture."""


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


class Placement(Enum):
    """Where a reply goes in the chat."""

    NEW = auto()
    IN_PLACE = auto()
    """After a tap, it takes the place of the tapped message."""
    REDRAW = auto()
    """It brings the tapped message up to date, though the request changed nothing."""
    AMEND = auto()
    """It improves on the board just shown, and takes that board's place."""
    OPTIONAL = auto()
    """A notice that they have just had, so a platform that may stay silent should."""
    POINTER = auto()
    """It leads to the private chat, and one such message serves a whole crowd."""
    PUBLIC = auto()
    """A new message for the whole group, even if a hidden one was tapped."""

    @property
    def is_in_place(self) -> bool:
        return self in (Placement.IN_PLACE, Placement.REDRAW, Placement.AMEND)


@dataclass(frozen=True, slots=True)
class Tracked:
    """The message will be edited later, so its id must be noted."""

    on_sent: Callable[[str], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Invitation:
    """The message leads to the browser table, so a platform that can open that itself should."""


@dataclass(frozen=True, slots=True)
class Reply:
    text: str = ""
    attachment: Board | Picture | File | None = None
    buttons: Keyboard = ()
    _: KW_ONLY
    notice: str = ""
    """For the asker alone where the platform allows: a toast or an ephemeral message."""
    placement: Placement = Placement.NEW
    private: bool = False
    """No part of it may show in a group."""
    is_personal: bool = False
    """Only the asker has use for it, so it is private where that takes no other chat."""
    leaves_no_trace: bool = False
    """If it is private, the group is not even told that there was an answer."""
    quiet: bool = False
    """It makes no sound and no notification."""
    pings: tuple[str, ...] = ()
    """The ids of the members whom a post must alert, on a platform that would not by itself."""
    ping_role: str = ""
    """The id of a role that a post mentions."""
    role: LiveGame | Tracked | Invitation | None = None
    """What the message is for once it has been sent."""
    later: Callable[[], Awaitable["Reply"]] | None = None
    """Gives a second reply, after a search. The platform calls it once this one is on its way."""

    @property
    def is_message(self) -> bool:
        return bool(self.text or self.attachment)

    @property
    def board(self) -> Board | None:
        return self.attachment if isinstance(self.attachment, Board) else None

    @property
    def picture(self) -> Board | Picture | None:
        return None if isinstance(self.attachment, File) else self.attachment

    @property
    def file(self) -> File | None:
        return self.attachment if isinstance(self.attachment, File) else None

    @property
    def live_game(self) -> LiveGame | None:
        return self.role if isinstance(self.role, LiveGame) else None

    def in_words(self) -> "Reply":
        """Drop the picture. A table is described instead; any other only repeats the text."""
        description = self.board.description() if self.board else ""
        text = "\n".join(filter(None, (self.text, description)))
        return replace(self, text=text, attachment=self.file)

    def with_notice_in_text(self) -> "Reply":
        """Put the notice above the text, for where it cannot be shown apart."""
        return replace(self, text="\n".join(filter(None, (self.notice, self.text))))

    async def sent_as(self, message: str) -> None:
        """Note the id of the message that showed this. A platform calls it after sending."""
        if isinstance(self.role, Tracked):
            await self.role.on_sent(message)


def split_text(text: str, limit: int) -> list[str]:
    """Split text into pieces within the limit, between paragraphs or lines where there are any."""
    pieces = []
    while len(text) > limit:
        cuts = (text.rfind(gap, limit // 2, limit) for gap in ("\n\n", "\n", " "))
        cut = next((cut for cut in cuts if cut > 0), limit)
        pieces.append(text[:cut])
        text = text[cut:].lstrip()
    return [*pieces, text]
