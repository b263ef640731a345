"""The whole bot on a real Redis, with people who talk to it through the real chat libraries.

Only the far ends are simulated: Telegram by `telegram_server`, Discord by simcord.
"""

import asyncio
import contextlib
import itertools
import re
import time
from dataclasses import dataclass, field
from pathlib import Path

import simcord

from bot.commands.table import COMMANDS
from bot.platforms.discord import DiscordPlatform
from bot.platforms.telegram import TelegramPlatform
from bot.players import PLAYER, Player, SavedGame, game_name, player_space
from bot.router import Router
from bot.settings import Settings
from bot.storage import open_store
from bot.storage.records import load, transact
from tests.support.telegram_server import TOKEN, TelegramServer


async def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        await asyncio.sleep(0.002)
    return result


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

    def label(self, start):
        return next(label for label in self.buttons if label.startswith(start))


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


class World:
    def __init__(self, redis_url, *platforms, **settings):
        self.redis_url, self.platforms, self.options = redis_url, platforms, settings
        self.now = 1_800_000_000.0
        self._stack = contextlib.AsyncExitStack()
        self._ids = itertools.count(4_000_000_000_000_001)

    async def __aenter__(self):
        self.server = await self._stack.enter_async_context(TelegramServer())
        self.env = None
        await self.start()
        return self

    async def __aexit__(self, *error):
        await self.stop()
        await self._stack.__aexit__(*error)

    async def start(self):
        options = {"telegram_pacing": False} | self.options
        self.settings = Settings(Path(), TOKEN, "token", self.redis_url, self.server.url, **options)
        self.store = await open_store(self.redis_url, Path())
        self.router = Router(self.store, lambda: self.now)
        if "telegram" in self.platforms:
            self.telegram = TelegramPlatform(self.router, self.settings)
            await self.telegram.start()
            self._polling = asyncio.create_task(self.telegram.serve())
        if "discord" in self.platforms:
            self.discord = DiscordPlatform(self.router, self.settings)
            if self.env:
                await self.env.restart_bot(self.discord.client)
            else:
                self.env = simcord.Env(self.discord.client, settle_timeout=20)
                await self.env.start()
                self._stack.callback(self.env.raise_errors)
                self._stack.push_async_callback(self.env.shutdown)

    async def stop(self):
        if "telegram" in self.platforms:
            self._polling.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await self._polling
            await self.telegram.close()
        await self.store.close()

    async def restart(self):
        """A new bot, which shares nothing with the old one but Redis."""
        await self.stop()
        await self.start()

    async def advance(self, seconds):
        self.now += seconds
        if self.env:
            await self.env.advance_time(seconds)

    async def settle(self):
        if "telegram" in self.platforms:
            await until(lambda: not self.server.updates and self.telegram.is_idle)

    def person(self, name="Ann", platform=None):
        kind = TelegramPerson if (platform or self.platforms[0]) == "telegram" else DiscordPerson
        return kind(self, name)

    def group(self, title="Card Club", platform=None):
        if (platform or self.platforms[0]) == "telegram":
            return {"id": -next(self._ids), "type": "supergroup", "title": title}
        guild = self.env.create_guild(title)
        return guild, guild.create_text_channel("general")


class Person:
    async def saved(self):
        store, space = self.world.store, player_space(self.key)
        player = await load(store, space, PLAYER, Player)
        return player and await load(store, space, game_name(player.casual), SavedGame)

    async def game(self):
        return (await self.saved()).game

    async def give(self, game):
        """Make this their casual game, and show it."""

        async def write(records):
            saved = SavedGame.begin(game)
            records.put(game_name(saved.id), saved)
            records.put(PLAYER, Player(casual=saved.id))

        await transact(self.world.store, player_space(self.key), write)
        return (await self.say("/board")).last


class TelegramPerson(Person):
    def __init__(self, world, name):
        self.world, self.server = world, world.server
        self.user = {"id": next(world._ids), "is_bot": False, "first_name": name}
        self.id, self.key = self.user["id"], f"telegram:{self.user['id']}"

    async def say(self, text, group=None, **extra):
        mark = len(self.server.touched)
        self.server.say(self.user, text, group, **extra)
        return await self._answer(mark)

    async def tap(self, seen, label):
        return await self.tap_data(seen, seen.buttons[seen.label(label)])

    async def tap_data(self, seen, data):
        mark = len(self.server.touched)
        query = self.server.tap(self.user, seen.source, data)
        answer = await self._answer(mark)
        answer.notice = self.server.answers[query]
        return answer

    async def _answer(self, mark):
        await self.world.settle()
        return Answer([self.seen(message) for message in self.server.touched[mark:]])

    def seen(self, m):
        return Seen(m.id, m.text, m.png, m.file, m.buttons, m, private=m.chat > 0)


class DiscordPerson(Person):
    def __init__(self, world, name):
        self.world, self.env = world, world.env
        self.user = self.env.create_user(f"user{next(world._ids)}", global_name=name)
        self.id, self.key = self.user.id, f"discord:{self.user.id}"
        self._members = {}

    def member(self, group):
        if group[0].id not in self._members:
            self._members[group[0].id] = group[0].add_member(self.user)
        return self._members[group[0].id]

    async def say(self, text, group=None):
        name, options = slash_form(text)
        if group:
            result = await self.member(group).slash(group[1], name, **options)
        else:
            result = await self.user.slash(name, **options)
        return await self.answer(result)

    async def tap(self, seen, label):
        """The click carries the data that the button had when it was seen, as on a slow phone."""
        return await self.tap_data(seen, seen.buttons[seen.label(label)])

    async def tap_data(self, seen, data):
        stored = self.env.backend.get_message(seen.source.channel_id, seen.id)
        guild_id = self.env.backend.get_channel(stored.channel_id).guild_id
        actor = self._members[guild_id] if guild_id else self.user
        present = stored.components
        button = {"type": 2, "style": 2, "label": "old", "custom_id": data}
        stored.components = stand_in = [{"type": 1, "components": [button]}]
        result = await actor.click(seen.source, custom_id=data)
        if stored.components is stand_in:
            stored.components = present
        return await self.answer(result)

    async def answer(self, result):
        assert result.acknowledged
        messages = [await self.seen(m) for m in (result.response, *result.followups) if m]
        notices = [m for m in messages if m.source.ephemeral and not (m.png or m.file or m.buttons)]
        shown = [message for message in messages if message not in notices]
        return Answer(shown, "\n".join(notice.text for notice in notices))

    async def seen(self, message):
        files = {file.filename: await file.read() for file in message.attachments}
        assert len(files) <= 1
        png = next((data for name, data in files.items() if name.endswith(".png")), None)
        buttons = {
            button["label"]: button.get("custom_id") or button["url"]
            for row in message.components
            for button in row["components"]
        }
        text = re.sub(r"\\(.)", r"\1", message.content)
        file = None if png else next(iter(files.values()), None)
        private = message.ephemeral or message.message.guild is None
        return Seen(message.id, text, png, file, buttons, message, private)


def slash_form(text):
    """Fill a slash command's fields as a person would, from the words of the typed form."""
    name, _, rest = text.removeprefix("/").partition(" ")
    options, values, left = COMMANDS[name].options, {}, []
    for word in rest.split():
        fitting = [o.name for o in options if word in [value for _, value in o.choices]]
        if fitting:
            values[fitting[0]] = word
        elif re.match("(seed|pysol):", word):
            values["seed"] = word
        else:
            left.append(word)
    if left:
        values[next(o.name for o in options if not o.choices)] = " ".join(left)
    return name, values
