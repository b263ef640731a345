"""What is stored for each player: one record for them and one for each of their games."""

import base64
import hashlib
import secrets
from enum import IntEnum
from functools import cached_property
from typing import Any, Self

import msgspec

from bot.messages import Look
from bot.storage.records import Record
from engine.game import Game
from engine.lines import Line, read_line, write_line
from engine.record import FORMAT as GAME_FORMAT
from engine.record import dump_game, load_game
from engine.view import View

PLAYER = "player"
ENTERED = "entered"
"""A sorted set of each contest that they entered or started, and the group that they played for."""

FORGOTTEN_FOR = 2 * 24 * 3600
"""How long the hashes of an erased player's requests stay: Telegram resends for a day."""

_MARK_LENGTH = 8
_MARKS_KEPT = 110
"""Telegram can deliver a whole batch of 100 updates again, and all may be one player's."""


def player_space(user_key: str) -> str:
    return f"p:{user_key}"


def game_name(game_id: str) -> str:
    return f"game:{game_id}"


class Player(Record):
    casual: str = ""
    """The id of their one casual game."""
    contests: list[str] = msgspec.field(default_factory=list)
    """The ids of their other games, each the same as its contest's."""
    active: str = ""
    variant: str = "spider"
    suits: int = 1
    scoring: str = "standard"
    language: str = ""
    """The one that they chose; empty means their client's."""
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

    @property
    def look(self) -> Look:
        return Look(self.theme, self.four_colours)

    @property
    def active_game(self) -> str:
        return self.active if self.active in self.contests else self.casual

    def has_handled(self, request_id: str) -> bool:
        mark = _mark(request_id)
        return any(
            self.handled.startswith(mark, at) for at in range(0, len(self.handled), _MARK_LENGTH)
        )

    def note_handled(self, request_id: str) -> None:
        self.handled = (self.handled + _mark(request_id))[-_MARK_LENGTH * _MARKS_KEPT :]


def _mark(request_id: str) -> str:
    return base64.b64encode(hashlib.sha256(request_id.encode()).digest())[:_MARK_LENGTH].decode()


class Tallied(IntEnum):
    """How much of a game the player's statistics have counted."""

    NOT_YET = 0
    PLAYED = 1
    ENDED = 2


class SavedGame(Record, dict=True):
    """A game, and what the engine does not know about it: its clock and its ending."""

    id: str
    table: dict[str, Any]
    started: float | None = None
    """When the first move was made."""
    ended: float | None = None
    plan: str = ""
    """What is left of the last hint's plan."""
    proof: str = ""
    """A line that wins the deal from its start."""
    solution: str = ""
    solved_at: int = 0
    """The move count at which /solve found that line; -1 if it is from the start."""
    assisted: bool = False
    """They asked something that sees the hidden cards."""
    finishable: bool = False
    practice: bool = False
    """The deal could have been known beforehand, so the game changes no streak."""
    tallied: Tallied = Tallied.NOT_YET
    shown: float | None = None
    """In a contest, when its clock started for this player."""
    day: str = ""
    """For a daily, the day that it belongs to."""

    @classmethod
    def begin(cls, game: Game) -> Self:
        return cls(id=secrets.token_hex(4), table=dump_game(game))

    @cached_property
    def game(self) -> Game:
        return load_game(self.table)

    def is_newer(self) -> bool:
        version = self.table.get("format")
        return isinstance(version, int) and version > GAME_FORMAT

    def check(self) -> None:
        self.view()
        self.planned()

    def update(self, game: Game, now: float) -> None:
        if self.started is None and game.moves:
            self.started = now
        if game.won:
            self.ended = now
        self.table, self.__dict__["game"] = dump_game(game), game

    @property
    def stamp(self) -> str:
        """Changes with every move, undo and redo, and with nothing else."""
        return f"{self.id}.{self.game.moves}"

    @property
    def is_over(self) -> bool:
        return self.ended is not None

    @property
    def seconds(self) -> float | None:
        return None if self.ended is None or self.started is None else self.ended - self.started

    def view(self) -> View:
        return self.game.view(self.seconds)

    def planned(self) -> Line:
        return read_line(self.plan)

    def set_plan(self, plan: Line) -> None:
        self.plan = write_line(plan)
