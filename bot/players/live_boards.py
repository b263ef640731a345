"""Which message is a game's live board, so that it can be edited or the one before it removed."""

import contextlib
from dataclasses import dataclass

from bot.players.identity import Chat
from bot.players.keys import board_name, player_space
from bot.storage.base import Store, StoreError, Write
from bot.storage.jobs import Job
from bot.storage.records import Record, UnreadableRecordError, encode, load

_KEPT_FOR = 30 * 24 * 3600


@dataclass(frozen=True, slots=True)
class LiveGame:
    """The message is this game's live board, which makes any earlier one needless."""

    name: str
    is_skippable: bool = False
    """It shows only the position, so it need not be sent if a newer board is waiting."""
    is_over: bool = False
    """It is the last board, and stays in the chat."""


class LiveBoard(Record):
    chat: Chat
    message: int
    hidden: bool = False
    """Only its player can see it, and the bot cannot reach it as it does other messages."""


@dataclass(frozen=True)
class SyncBoard(Job):
    """Redraw a live board after its game was played on the browser table."""

    KIND = "catch-up"
    RECIPIENT = "user_key"
    user_key: str
    board_name: str


@dataclass(frozen=True, slots=True)
class LiveBoards:
    """Finds and notes live boards. A store that fails here only leaves an old board in the chat."""

    store: Store

    async def find(self, user_key: str, game: str) -> LiveBoard | None:
        with contextlib.suppress(StoreError, UnreadableRecordError):
            return await load(self.store, player_space(user_key), board_name(game), LiveBoard)
        return None

    async def replace(
        self, user_key: str, game: LiveGame | None, new: LiveBoard
    ) -> LiveBoard | None:
        """Note the new board, and return the old one to remove. A game's last board stays."""
        if game is None:
            return None
        old = await self.find(user_key, game.name)
        is_same = old is not None and (old.chat.id, old.message) == (new.chat.id, new.message)
        if game.is_over or not is_same:
            write = Write(board_name(game.name), None if game.is_over else encode(new), _KEPT_FOR)
            with contextlib.suppress(StoreError):
                await self.store.commit(player_space(user_key), {}, [write])
        return None if is_same else old
