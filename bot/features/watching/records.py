"""Who may watch a game and who is watching it. A player's move reads and writes none of this."""

from dataclasses import dataclass

import msgspec

from bot.storage.jobs import Job, queue_for
from bot.storage.records import Record

WATCH_SECONDS = 14 * 60
"""How long a watcher stays without asking again. Discord lets a hidden message be edited for 15."""
OPEN_SECONDS = 7 * 24 * 3600
"""How long a game stays open to watchers after its player last showed or shared it."""
MAX_WATCHERS = 500
AUDIENCES = "audiences"
"""In a player's space, a sorted set of the names of the records elsewhere that name them."""
POSTED = "posted"
LINK = "link"


class Watcher(msgspec.Struct):
    name: str
    until: float
    shown: str = ""
    """For one who watches in the chat, what their board last showed; empty on the page."""


class Audience(Record):
    """It is in the space of the game's player, and expires."""

    name: str = ""
    """The player's, as the watchers are told it."""
    groups: list[str] = msgspec.field(default_factory=list)
    """The keys of the groups whose members may watch."""
    code: str = ""
    """Whoever has the link with this code may watch."""
    is_closed: bool = False
    """The player has stopped it, so showing the board in a group no longer opens it."""
    watchers: dict[str, Watcher] = msgspec.field(default_factory=dict)

    def present(self, now: float) -> dict[str, Watcher]:
        return {key: watcher for key, watcher in self.watchers.items() if now < watcher.until}


class PostedGames(Record):
    """In a group's space: for each of the last few members to show a board there, their game."""

    games: dict[str, str] = msgspec.field(default_factory=dict)


class WatchLink(Record):
    player: str
    game: str


def audience_name(game_id: str) -> str:
    return f"audience:{game_id}"


def link_space(code: str) -> str:
    return f"w:{code}"


@dataclass(frozen=True)
class UpdateWatchers(Job):
    """Redraw the boards of one platform's watchers, again and again while there are any."""

    KIND = "watchers"
    player_key: str
    game_id: str
    watchers_queue: str

    @property
    def queue(self) -> str:
        return self.watchers_queue

    def is_for(self, watcher_key: str) -> bool:
        return queue_for(watcher_key) == self.watchers_queue
