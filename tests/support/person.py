"""What a person in a test sees, and what they can do on any platform."""

from dataclasses import dataclass, field

from bot.play import User
from engine.moves import Move
from tests.support.internals import give_game, give_streak, saved_game, sentence_for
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
        return full_label(self.buttons, start)


def full_label(buttons, start):
    return start if start in buttons else next(b for b in buttons if b.startswith(start))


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

    def refuses(self, reason, limit=0):
        """Whether it gives this `Reason`, however that is worded."""
        return sentence_for(reason, limit) in self.text


class Person:
    async def saved(self):
        return await saved_game(self.world.store, self.key)

    async def look(self):
        """Their active game, as the play layer shows it."""
        return await self.world.router.play.look(self._player(), (await self.profile()).active_game)

    async def profile(self):
        return await self.world.router.play.profile(self._player())

    def _player(self):
        return User(*self.key.split(":"), name="")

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

    async def tap_through(self, message, *labels):
        for label in labels:
            message = (await self.tap(message, label)).last
        return message

    async def give_streak(self):
        await give_streak(self.world.store, self.key)

    async def give(self, game):
        """Make this their casual game, and show it."""
        await give_game(self.world.store, self.key, game)
        return (await self.say("/board")).last
