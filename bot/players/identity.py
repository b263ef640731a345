"""A person and a chat, as a platform names them, and the owner of a game."""

from dataclasses import dataclass, field
from typing import Self

from bot.players.keys import group_space, player_space
from bot.players.names import alias_of, visible_part
from bot.support.ids import split_key


@dataclass(frozen=True, slots=True)
class User:
    platform: str
    id: str
    name: str
    anonymous: bool = False
    """Speaking as a group or channel, so there is nobody to keep a game for."""
    language: str = ""
    """Their client's language, as the platform names it."""
    pass_id: str = ""
    """The pass that they showed, if no platform identifies them. Each request checks it."""
    member_of: str = ""
    """The key of a group that they have been shown to be in, which lets them play at its table."""

    def __post_init__(self) -> None:
        """Give them their alias if the part of their name that tables show cannot be seen."""
        if self.name and not visible_part(self.name[:20]):
            object.__setattr__(self, "name", visible_part(self.name) or alias_of(self.key))

    @property
    def key(self) -> str:
        return f"{self.platform}:{self.id}"

    @property
    def private_chat(self) -> "Chat":
        return Chat(self.platform, self.id)

    @classmethod
    def from_key(cls, key: str, name: str = "") -> Self:
        return cls(*split_key(key), name)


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


@dataclass(frozen=True, slots=True)
class Owner:
    """The player or the group in whose space a game is stored."""

    key: str
    is_group: bool = False

    @property
    def space(self) -> str:
        return group_space(self.key) if self.is_group else player_space(self.key)


@dataclass(frozen=True, slots=True)
class VerifiedUser:
    """Someone whose identity a platform has confirmed, as they open the browser table."""

    user: User
    start: str = ""
    """The `TableTarget` that they were launched with, as text."""
    access_token: str = field(default="", repr=False)
    """What a Discord Activity must show to its client."""
