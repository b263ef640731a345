"""Which message is a game's live board, so that the one before it can be removed."""

import contextlib
from dataclasses import dataclass

from bot.chat.replies import Reply
from bot.players.identity import Chat
from bot.players.keys import board_name, player_space
from bot.storage.base import Store, StoreError, Write
from bot.storage.records import Record, UnreadableRecordError, encode, load

_KEPT_FOR = 30 * 24 * 3600


class LiveBoard(Record):
    chat: Chat
    message: int
    hidden: bool = False
    """Only its player can see it, and the bot cannot reach it as it does other messages."""


@dataclass(frozen=True, slots=True)
class LiveBoards:
    """Tidying is a courtesy, so a store that fails here fails nothing."""

    store: Store

    async def find(self, user_key: str, game: str) -> LiveBoard | None:
        with contextlib.suppress(StoreError, UnreadableRecordError):
            return await load(self.store, player_space(user_key), board_name(game), LiveBoard)
        return None

    async def replace(self, user_key: str, reply: Reply, new: LiveBoard) -> LiveBoard | None:
        """Returns the board to remove. A finished game's last board stays for good."""
        game = reply.live_game
        if game is None:
            return None
        old = await self.find(user_key, game.name)
        is_same = old is not None and (old.chat.id, old.message) == (new.chat.id, new.message)
        if game.is_over or not is_same:
            write = Write(board_name(game.name), None if game.is_over else encode(new), _KEPT_FOR)
            with contextlib.suppress(StoreError):
                await self.store.commit(player_space(user_key), {}, [write])
        return None if is_same else old
