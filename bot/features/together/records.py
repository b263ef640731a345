"""A group's best results, the message that shows its table, and the jobs of a shared game."""

from dataclasses import dataclass

import msgspec

from bot.storage.jobs import Job
from bot.storage.records import Record

BESTS = "bests"
TABLE_POST = "table-post"
TABLES = "tables"
"""In a player's space, a sorted set of the groups at whose table they have played."""


class GroupBest(msgspec.Struct, omit_defaults=True):
    played: int = 0
    won: int = 0
    fewest_moves: int | None = None
    """In a win with no hint, on a deal that was new to the group and that the bot chose."""
    set_by: str = ""
    """The id of the game that set it."""


class GroupBests(Record):
    by_game: dict[str, GroupBest] = msgspec.field(default_factory=dict)
    """By variant and suits, as ``spider 1``."""


class TablePost(Record):
    """The group's one message with the board."""

    game: str = ""
    revision: int = 0
    message: str = ""
    shown: str = ""
    """A hash of what it shows."""
    posted_at: float = 0
    edited_at: float = 0
    is_buried: bool = False
    """Somebody has typed at the table since it was posted."""
    has_ending: bool = False


def ended_name(game_id: str) -> str:
    """The name of a finished game's copy, which waits to be put in its players' histories."""
    return f"ended:{game_id}"


@dataclass(frozen=True)
class ShowTable(Job):
    """Bring the group's board up to date, as often as its platform allows."""

    KIND = "table"
    RECIPIENT = "group_key"
    group_key: str


@dataclass(frozen=True)
class KeepSharedGame(Job):
    """Put a finished game in the history of each who moved in it."""

    KIND = "keep-shared"
    group_key: str
    game_id: str
