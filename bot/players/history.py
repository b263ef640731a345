"""The list of a player's games that have been put aside. Each game has a record of its own too."""

from collections.abc import Collection
from enum import StrEnum, auto
from operator import attrgetter

import msgspec

from bot.players.games import SavedGame, Side
from bot.players.keys import CASUAL, HISTORY, game_name
from bot.players.player import Player
from bot.storage.records import Record, Transaction

MAX_KEPT = 1000
MAX_STARRED = 200
"""Starred games are kept however old they are."""


class GameState(StrEnum):
    ON = auto()
    WON = auto()
    LOST = auto()
    """It was resigned, or its contest closed."""
    ASIDE = auto()
    """It was put aside unfinished."""


class GameRow(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """What a list of games says about one. It is stored as an array, since there may be 1,200."""

    id: str
    at: int
    """When it was last played."""
    variant: str
    suits: int
    kind: str
    """``casual``, a `Side`, or a contest's `Kind`."""
    state: GameState
    runs: int
    moves: int
    accuracy: int | None
    """As a percentage; None until it is known."""
    is_judged: bool
    is_starred: bool
    is_contest: bool
    shows_progress: bool
    """It was played from the start, on a deal that they had not won."""


class History(Record):
    rows: list[GameRow] = msgspec.field(default_factory=list)
    """Newest first."""

    def place(self, row: GameRow) -> None:
        """Add a row, or replace the one of the same game."""
        ids = [other.id for other in self.rows]
        if row.id in ids:
            self.rows[ids.index(row.id)] = row
        else:
            self.rows.insert(0, row)
        self.rows.sort(key=attrgetter("at"), reverse=True)

    def remove(self, game_id: str) -> None:
        self.rows = [row for row in self.rows if row.id != game_id]


def row_of(saved: SavedGame, now: float) -> GameRow:
    game, view = saved.game, saved.view()
    state = GameState.ON if saved.is_under_way else GameState.ASIDE
    if saved.is_over:
        state = GameState.WON if view.won else GameState.LOST
    return GameRow(
        id=saved.id,
        at=int(saved.played_at or saved.ended or saved.started or now),
        variant=view.variant.key,
        suits=view.suits,
        kind=saved.contest_kind or saved.side or (Side.SHARED if saved.was_shared else CASUAL),
        state=state,
        runs=view.runs,
        moves=game.moves,
        accuracy=saved.accuracy,
        is_judged=saved.is_judged,
        is_starred=saved.is_starred,
        is_contest=bool(saved.contest_kind),
        shows_progress=not (saved.side or saved.branch or saved.was_won or saved.was_shared),
    )


async def load_history(records: Transaction) -> History:
    return await records.get(HISTORY, History) or History()


async def keep(records: Transaction, saved: SavedGame, now: float, spared: Collection[str]) -> None:
    """Store and list a game that is aside. Any past the limit are deleted, unless ``spared``."""
    saved.pack()
    records.put(game_name(saved.id), saved)
    history = await load_history(records)
    history.place(row_of(saved, now))
    for row in history.rows[MAX_KEPT:]:
        if not row.is_starred and row.id not in spared:
            history.rows.remove(row)
            records.delete(game_name(row.id))
    records.put(HISTORY, history)


async def store_game(records: Transaction, player: Player, saved: SavedGame, now: float) -> None:
    """Store a small change to any game of theirs, whether it is open or aside."""
    if saved.id in player.game_ids:
        records.put(game_name(saved.id), saved)
    else:
        await keep(records, saved, now, spared=[saved.id, *player.game_ids])
