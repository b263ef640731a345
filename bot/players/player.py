"""A player's own record: their games' ids, their preferences and their latest requests."""

import base64
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar
from zoneinfo import ZoneInfo

import msgspec

from bot.players.keys import CASUAL, REOPENED
from bot.players.passes import Pass
from bot.storage.records import Migration, Record, only_adds_fields
from engine.scoring import Scoring

FORGOTTEN_FOR = 2 * 24 * 3600
"""How long the hashes of an erased player's requests stay: Telegram resends for a day."""

THEMES = ("light", "dark", "contrast")
_GROUPS_KEPT = 6
_MARK_LENGTH = 8
_MARKS_KEPT = 110
"""How many requests are remembered. Telegram may resend a batch of 100, all one player's."""


@dataclass(frozen=True, slots=True)
class Look:
    """How they like the table drawn."""

    name: str = "light"
    """The theme's name."""
    four_colours: bool = True


class Reminders(msgspec.Struct):
    """When a player has asked to be reminded in private."""

    hour: str
    zone: str
    sent_on: str = ""
    """The day of the last reminder, in the player's zone."""
    ignored: int = 0
    """How many have been sent since they last began a contest's game."""

    def local(self, now: float) -> datetime:
        return datetime.fromtimestamp(now, ZoneInfo(self.zone))


class Player(Record):
    """A player's main record. A group that owns games has one too, for their ids."""

    FORMAT = 3
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {1: only_adds_fields, 2: only_adds_fields}

    casual: str = ""
    """The id of their one casual game."""
    contests: list[str] = msgspec.field(default_factory=list)
    """The ids of their other games, each the same as its contest's."""
    active: str = ""
    """The game that their chat commands are about; empty means the casual one."""
    variant: str = "spider"
    suits: int = 1
    scoring: str = "standard"
    language: str = ""
    """The language that they chose; empty means their client's."""
    client_language: str = ""
    theme: str = "light"
    four_colours: bool = True
    text_board: bool = False
    asked: str | None = None
    """The words of a /new that waits for a yes."""
    starters: int = 0
    """How many of the deals that ship with the bot they have had."""
    is_forgotten: bool = False
    handled: str = ""
    """Short hashes of their latest requests, end to end, so that a repeat plays nothing."""
    chose_theme: bool = False
    """Until they choose a theme, the browser table follows their device's."""
    passes: list[Pass] = msgspec.field(default_factory=list)
    name: str = ""
    """Their display name, kept with their passes since a browser cannot be trusted to give it."""
    requests: tuple[int, int] = (0, 0)
    """When their present minute began, and how many requests they have made in it."""
    lobby: str = ""
    """The race that they last entered before its start."""
    groups: list[str] = msgspec.field(default_factory=list)
    """The keys of the last few groups that they have played in, the latest first."""
    daily_group: str = ""
    """The group of the last daily that they played."""
    reminders: Reminders | None = None
    link_code: str = ""
    """The last code that they made to link groups, for a button in their other group."""
    side_games: dict[str, str] = msgspec.field(default_factory=dict)
    """The id of their game of each `Side`."""
    reopened: str = ""
    """The id of the game that they last opened from their history."""
    watching: tuple[str, str] | None = None
    """The key of the player, and the id of the game, that they last began to watch."""
    posted: str = ""
    """The id of the casual game whose board they last showed in a group, and that group's key."""
    own_game_in: str = ""
    """The key of the group's chat, if they have used their own game there since its shared one."""
    opening: tuple[str, int] = ("", 0)
    """The `TableTarget` that they last asked a link for, and when. An Activity has no link."""
    on_page: str = ""
    """The id of the game that they last had on the page, until they turn to one in the chat."""
    grade: str = ""
    """The grade of their last casual deal, if they asked for one."""
    shows_chance: bool = False
    shows_name: bool = False
    """Whether the worldwide tables give their name, rather than their alias."""

    @property
    def look(self) -> Look:
        return Look(self.theme, self.four_colours)

    @property
    def last_scoring(self) -> Scoring:
        return Scoring(self.scoring)

    @property
    def active_game(self) -> str:
        return self.active if self.active in self.other_games else self.casual

    @property
    def other_games(self) -> list[str]:
        """The ids of all but their casual game."""
        return [*self.contests, *self.side_games.values(), *filter(None, [self.reopened])]

    @property
    def game_ids(self) -> list[str]:
        """The ids of the games that they can act on, the casual one first. The rest are aside."""
        return [self.casual, *self.other_games] if self.casual else self.other_games

    @property
    def zone(self) -> str:
        """Their time zone, if their reminders name one."""
        return self.reminders.zone if self.reminders else "UTC"

    @property
    def present_language(self) -> str:
        return self.language or self.client_language

    def game_on_board(self, name: str) -> str:
        """The id of the game that a live board of this name shows."""
        return {CASUAL: self.casual, REOPENED: self.reopened, **self.side_games}.get(name, name)

    def note_group(self, key: str) -> None:
        self.groups = list(dict.fromkeys([key, *self.groups]))[:_GROUPS_KEPT]

    def holds_pass(self, pass_id: str, now: float) -> bool:
        return any(held.id == pass_id and now < held.expires for held in self.passes)

    def has_handled(self, request_id: str) -> bool:
        mark = _mark(request_id)
        if mark not in self.handled:
            return False
        # Two neighbouring hashes could spell a third between them.
        starts = range(0, len(self.handled), _MARK_LENGTH)
        return any(self.handled.startswith(mark, start) for start in starts)

    def note_handled(self, request_id: str) -> None:
        self.handled = (self.handled + _mark(request_id))[-_MARK_LENGTH * _MARKS_KEPT :]


def _mark(request_id: str) -> str:
    return base64.b64encode(hashlib.sha256(request_id.encode()).digest())[:_MARK_LENGTH].decode()
