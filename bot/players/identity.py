"""A person and a chat, as a platform names them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class User:
    platform: str
    id: str
    name: str
    anonymous: bool = False
    """Speaking as a group or channel, so there is nobody to keep a game for."""
    language: str = ""
    """Their client's, as the platform names it."""
    pass_id: str = ""
    """The pass that they showed, if no platform vouches for them. Each request checks it."""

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
