"""A light stand-in for Telegram, and players in mid-game, for the load benchmark."""

import asyncio
import random
import re
import time
from functools import cache, reduce

from aiohttp import web

from bot.chat.buttons import Button
from bot.deals.supply import starters
from bot.players.games import SavedGame
from bot.players.keys import PLAYER, game_name, player_space
from bot.players.player import Player
from bot.storage.records import Transaction
from engine.game import Game
from engine.lines import read_line
from engine.moves import Move
from engine.variants import SPIDER
from tests.support.telegram_server import BOT, Message, TelegramServer


class LightServer(TelegramServer):
    """It checks and keeps nothing. It gives out no file id, so every picture is uploaded."""

    def __init__(self):
        super().__init__()
        self.waiting, self.sizes = {}, []

    async def _serve(self, request):
        method = request.match_info["method"]
        if method in ("deleteMessages", "answerCallbackQuery"):
            await request.read()
            return web.json_response({"ok": True, "result": True})
        if not method.startswith(("send", "edit")):
            return await super()._serve(request)
        body = await request.read()
        chat = _number(b"chat_id", body)
        self.sizes += [size] if (size := body.rfind(b"IEND") - body.find(b"PNG")) else []
        if (waiting := self.waiting.pop(chat, None)) and not waiting.done():
            waiting.set_result(size)
        number = _number(b"message_id", body) or next(self._message_ids)
        message = {"message_id": number, "date": 1, "from": BOT, "chat": self.chats[chat]}
        return web.json_response({"ok": True, "result": message})


def _number(field, body):
    """From a form of either encoding, without the cost of parsing it."""
    match = re.search(field + rb'(?:=|"\s+)(-?\d+)', body)
    return match and int(match[1])


@cache
def game_at(suits, deal, depth, moves=0):
    """Part of the way through a win; with ``moves``, after that much to and fro."""
    proof = starters()[f"spider {suits}"][deal]
    line = read_line(proof.line)
    game = reduce(Game.play, line[:depth], Game.new(SPIDER, suits, proof.seed))
    while game.moves < moves:
        game = game.undo().redo()
    return game, proof


class Person:
    """Plays up a winning line and undoes back down it, short of the end."""

    def __init__(self, server, number, depth=None, moves=0):
        chance, self.server = random.Random(number), server
        self.user = {"id": number, "is_bot": False, "first_name": "P"}
        self.depth, self.is_rising = depth or chance.randrange(10, 60, 10), True
        game, proof = game_at(chance.choice((1, 2, 4)), chance.randrange(12), self.depth, moves)
        self.saved, self.line, self.moves = SavedGame.begin(game), read_line(proof.line), game.moves
        self.saved.proof = proof.line

    async def store(self, store):
        records = Transaction(store, player_space(f"telegram:{self.user['id']}"))
        records.put(game_name(self.saved.id), self.saved)
        records.put(PLAYER, Player(casual=self.saved.id))
        await records.commit()

    async def move(self, tap=True):
        """Seconds from the update to the uploaded picture."""
        self.is_rising = self.depth < (len(self.line) * 6 // 10 if self.is_rising else 10)
        action, command, text = self.line[self.depth], "undo", ""
        if self.is_rising and isinstance(action, Move):
            command, text = "move", f"{action.source + 1} {action.target + 1} {action.count}"
        elif self.is_rising:
            command = "deal"
        button = Button("", command, text, str(self.user["id"]), f"{self.saved.id}.{self.moves}")
        self.depth, self.moves = self.depth + (1 if self.is_rising else -1), self.moves + 1
        start = time.perf_counter()
        assert await self.send(button if tap else f"/{command} {text}"), "no picture came"
        return time.perf_counter() - start

    async def send(self, what):
        number, server = self.user["id"], self.server
        answer = server.waiting[number] = asyncio.get_running_loop().create_future()
        if isinstance(what, Button):
            server.chats[number] = {"id": number, "type": "private"}
            server.tap(self.user, Message(1, number), what.data)
        else:
            server.say(self.user, what)
        return await asyncio.wait_for(answer, 60)
