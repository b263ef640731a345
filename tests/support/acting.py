"""Someone who plays through `bot.play` alone."""

import uuid

from bot.play import Outcome, User


class Actor:
    """It names the game, at its revision, that the last outcome was about."""

    def __init__(self, play, name):
        self.play = play
        self.user = User("test", name.lower(), name)
        self.ref = None

    async def act(self, action, request_id=None):
        result = await self.play.act(self.user, request_id or uuid.uuid4().hex, self.ref, action)
        if isinstance(result, Outcome):
            self.ref = result.ref
        return result

    async def look(self):
        return await self.play.look(self.user, self.ref.id)
