"""What a link to the bot asks for. Its payload is a prefix that a feature registers, then an id."""

import re
from dataclasses import dataclass
from typing import Self

from bot.core.actions import FollowSharedLink, Join, Origin
from bot.core.services import PlayServices

JOIN_PREFIX = "join_"
SHARED_PREFIX = "t_"
"""A contest's id follows. The link joins it while it is open, and afterwards deals its cards."""
PLAY_PREFIX = "play_"
"""A `TableTarget` follows, which the link opens."""
MAX_PAYLOAD = 64
"""The longest payload that Telegram allows, in characters."""


@dataclass(frozen=True, slots=True)
class Link:
    prefix: str
    meaning: object
    """Usually the action that it asks for; None if it is damaged or has expired."""


@dataclass(frozen=True, slots=True)
class TableTarget:
    """What the browser table should open. With nothing named, that is the active game.

    It travels in links, so anyone can forge one. The play layer checks it like any request.
    """

    game_id: str = ""
    contest_id: str = ""
    """A contest to join."""
    chat_id: str = ""
    """The group, on the player's own platform, whose shared table it is."""
    channel: str = ""
    """If given, that table is wanted only if it is being played in this channel."""
    is_watching: bool = False
    """The game that they last began to watch."""

    @property
    def text(self) -> str:
        if self.chat_id:
            return f"together_{self.chat_id}"
        if self.is_watching:
            return "watch"
        if self.contest_id:
            return f"join_{self.contest_id}"
        return f"game_{self.game_id}" if self.game_id else ""

    @classmethod
    def from_text(cls, text: str) -> Self:
        kind, _underscore, name = text.partition("_")
        if match := re.fullmatch(r"together_(-?\w{1,24}?)(?:\.(\d{1,20}))?", text):
            return cls(chat_id=match[1], channel=match[2] or "")
        if text == "watch":
            return cls(is_watching=True)
        if kind == "join":
            return cls(contest_id=name)
        return cls(game_id=name if kind == "game" else "")


def payload_in(text: str) -> str:
    """Find the payload in a link or a whole message that was pasted. A bare one is returned."""
    found = re.search(r"(?:\?start=|/start\s+)([\w-]+)", text)
    return found[1] if found else text.strip(" .")


async def read_link(services: PlayServices, origin: Origin, payload: str) -> Link | None:
    """Work out what a payload means; None if no feature knows its prefix."""
    for prefix, read in services.features.links.items():
        if payload.startswith(prefix):
            return Link(prefix, await read(services, origin, payload.removeprefix(prefix)))
    return None


async def read_join_link(_services: PlayServices, origin: Origin, contest_id: str) -> Join:
    return Join(origin, contest_id)


async def read_shared_link(_services: PlayServices, origin: Origin, rest: str) -> FollowSharedLink:
    return FollowSharedLink(origin, contest_id=rest)


async def read_play_link(_services: PlayServices, _origin: Origin, target: str) -> TableTarget:
    return TableTarget.from_text(target)
