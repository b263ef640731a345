"""What a person in a test sees, and what they can do on any platform."""

from dataclasses import dataclass, field

from bot.players.games import SavedGame
from bot.players.keys import PLAYER, game_name, player_space
from bot.players.player import Player
from bot.storage.records import load, transact
from engine.moves import Move
from tests.support.tapping import button_for


@dataclass
class Seen:
    """A message as it looked at one moment."""

    id: int
    text: str
    png: bytes | None
    file: bytes | None
    buttons: dict
    source: object = field(repr=False)
    private: bool = False
    rings: bool = True
    rows: int = 0

    def label(self, start):
        return (
            start
            if start in self.buttons
            else next(label for label in self.buttons if label.startswith(start))
        )


@dataclass
class Answer:
    messages: list
    notice: str = ""

    @property
    def text(self):
        return "\n".join(filter(None, [self.notice, *(m.text for m in self.messages)]))

    @property
    def last(self):
        return self.messages[-1]


async def saved_game(store, key):
    player = await load(store, player_space(key), PLAYER, Player)
    return player and await load(store, player_space(key), game_name(player.active_game), SavedGame)


class Person:
    async def saved(self):
        return await saved_game(self.world.store, self.key)

    async def game(self):
        return (await self.saved()).game

    async def play(self, actions, group=None):
        """Type these actions, a long chain at a time."""
        words = [
            f"{a.source + 1} {a.target + 1} x{a.count}" if isinstance(a, Move) else "d"
            for a in actions
        ]
        for start in range(0, len(words), 40):
            answer = await self.say("/move " + ";".join(words[start : start + 40]), group)
        return answer

    async def press(self, board, action):
        """Play an action with buttons alone. Returns the new board, and the taps that it took."""
        for taps in range(1, 5):
            label, is_last = button_for(board.buttons, action)
            board = (await self.tap(board, label)).last
            if is_last:
                return board, taps
        raise AssertionError(f"no way to {action}")

    async def give(self, game):
        """Make this their casual game, and show it."""

        async def write(records):
            saved = SavedGame.begin(game)
            records.put(game_name(saved.id), saved)
            player = await records.get(PLAYER, Player) or Player()
            player.casual, player.active = saved.id, ""
            records.put(PLAYER, player)

        await transact(self.world.store, player_space(self.key), write)
        return (await self.say("/board")).last
