"""The whole bot on a real Redis, with people who talk to it through the real chat libraries.

Only the far ends are simulated: Telegram by `telegram_server`, Discord by simcord.
"""

import asyncio
import atexit
import contextlib
import itertools
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from unittest import mock

import discord
import simcord
import simcord.interactions

from bot.chat.commands.menu import listed_commands
from bot.chat.router import Router
from bot.platforms.discord import DiscordPlatform
from bot.platforms.telegram import TelegramPlatform
from bot.players.games import SavedGame
from bot.players.keys import PLAYER, game_name, player_space
from bot.players.player import Player
from bot.server.tables import public_table
from bot.storage import open_store
from bot.storage.records import load, transact
from bot.support.addresses import LOOPBACK, Address
from bot.support.background import stop
from bot.support.settings import Settings
from bot.workers.pool import Workers
from engine.moves import Move
from renderers.picture import render_png
from tests.support.mini_app import launch_data, launch_url
from tests.support.redis_server import free_port
from tests.support.tapping import button_for
from tests.support.telegram_server import TOKEN, TelegramServer
from tests.support.waiting import PATIENCE, until


@cache
def shared_workers():
    """Real worker processes, started once for all the tests of this process."""
    workers = Workers(niceness=0)
    atexit.register(workers.close)
    workers.start()
    assert workers.warm.wait(100)
    return workers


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


class World:
    def __init__(self, redis_url, *platforms, **settings):
        self.redis_url, self.platforms, self.options = redis_url, platforms, settings
        self.clients = defaultdict(dict)
        self.limits = self.options.pop("limits", None)
        if self.options.pop("table", False):
            address = Address(LOOPBACK, free_port())
            self.options |= {"public_url": f"http://{address.authority}/", "web_listen": address}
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
        self.router = Router(self.store, lambda: self.now, shared_workers(), self.limits)
        self._table = contextlib.AsyncExitStack()
        await self._table.enter_async_context(public_table(self.settings, self.router))
        if "telegram" in self.platforms:
            self.telegram = TelegramPlatform(self.router, self.settings)
            await self.telegram.start()
            self._polling = asyncio.create_task(self.telegram.serve())
        if "discord" in self.platforms:
            self.discord = DiscordPlatform(self.router, self.settings)
            if self.env:
                await self.env.restart_bot(self.discord.client)
            else:
                self.env = simcord.Env(self.discord.client, settle_timeout=PATIENCE)
                await self.env.start()
                self._stack.enter_context(self._clients())
                self._stack.callback(self.env.raise_errors)
                self._stack.push_async_callback(self.env.shutdown)

    def _clients(self):
        """simcord gives every client one locale and one kind of install; a person can differ."""
        plain_payload = simcord.interactions.base_payload

        def payload(backend, **fields):
            record, body = plain_payload(backend, **fields)
            return record, body | self.clients[fields["user_id"]]

        return mock.patch.object(simcord.interactions, "base_payload", payload)

    async def stop(self):
        await self._table.aclose()
        if "telegram" in self.platforms:
            await stop([self._polling])
            assert self._polling.cancelled(), self._polling.exception()
            await self.telegram.close()
        await self.router.play.close()
        await self.store.close()

    async def restart(self):
        """A new bot, which shares nothing with the old one but Redis."""
        await self.stop()
        await self.start()

    async def advance(self, seconds):
        self.now += seconds
        await self.router.services.jobs.run_due()
        await self.settle()

    async def settle(self):
        if "telegram" in self.platforms:
            await until(lambda: not self.server.updates and self.telegram.is_idle)

    async def posts(self, group):
        """What every member of the group can see, oldest first, less the replays."""
        return [post for post in await self.everything(group) if not post.file]

    async def sent_to(self, person):
        """Their private chat with the bot."""
        if isinstance(person, TelegramPerson):
            return [telegram_seen(message) for message in self.server.history(person.id)]
        channel = (await self.discord.client.create_dm(discord.Object(person.id))).id
        stored = self.env.backend.messages[channel].values()
        return [await discord_seen(simcord.ResponseMessage(self.env, m)) for m in stored]

    async def everything(self, group):
        if isinstance(group, dict):
            return [telegram_seen(message) for message in self.server.history(group["id"])]
        channel = group[1].id
        stored = self.env.backend.messages[channel].values()
        messages = [simcord.ResponseMessage(self.env, message) for message in stored]
        return [await discord_seen(message) for message in messages if not message.ephemeral]

    def picture(self, view, **options):
        """As the first platform draws it."""
        shape = self.router.services.messengers[self.platforms[0]].shape
        return render_png(view, shape=shape, **options)

    def person(self, name="Ann", platform=None):
        kind = TelegramPerson if (platform or self.platforms[0]) == "telegram" else DiscordPerson
        return kind(self, name)

    def group(self, title="Card Club", platform=None):
        if (platform or self.platforms[0]) == "telegram":
            chat = {"id": -next(self._ids), "type": "supergroup", "title": title}
            return self.server.chats.setdefault(chat["id"], chat)
        guild = self.env.create_guild(title)
        return guild, guild.create_text_channel("general")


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
        data = seen.buttons[seen.label(label)]
        if data.startswith("https://t.me/SpiderTestBot?start="):
            return await self.say(f"/start {data.partition('=')[2]}")
        return await self.tap_data(seen, data)

    async def paste(self, text):
        return await self.say(text)

    async def upload(self, data):
        mark = len(self.server.touched)
        self.server.send_file(self.user, data)
        return await self._answer(mark)

    def launch_data(self, **more):
        return launch_data(self.user, self.world.now, **more)

    async def table_link(self):
        """What opens when they send /play and tap its button."""
        return launch_url((await self.say("/play")).last.buttons["Play"], self.launch_data())

    def speak(self, language):
        self.user["language_code"] = language.lower()

    def belong_to(self, group, admin=False):
        """They have also written to the bot before, so it may write to them."""
        self.server.members[group["id"]][self.id] = "creator" if admin else "member"
        self.server.chats[self.id] = {"id": self.id, "type": "private"}
        return self

    async def tap_data(self, seen, data):
        mark = len(self.server.touched)
        query = self.server.tap(self.user, seen.source, data)
        answer = await self._answer(mark)
        answer.notice = self.server.answers[query]
        return answer

    async def _answer(self, mark):
        await self.world.settle()
        return Answer([telegram_seen(message) for message in self.server.touched[mark:]])


def telegram_seen(m):
    return Seen(m.id, m.text, m.png, m.file, m.buttons, m, m.chat > 0, not m.silent, len(m.rows))


class DiscordPerson(Person):
    def __init__(self, world, name):
        self.world, self.env = world, world.env
        self.user = self.env.create_user(f"user{next(world._ids)}", global_name=name)
        self.id, self.key = self.user.id, f"discord:{self.user.id}"
        self._members = {}

    def belong_to(self, group, admin=False):
        rights = discord.Permissions(manage_guild=admin)
        role = group[0].create_role(f"role{self.id}", permissions=rights)
        self._members[group[0].id] = group[0].add_member(self.user, roles=[role])
        return self

    def speak(self, language):
        self.world.clients[self.id]["locale"] = language

    async def table_link(self):
        return (await self.say("/play")).last.buttons["Play"]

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

    async def paste(self, text):
        box = await self.user.slash("position")
        return await self.answer(await self.user.submit_modal(box, {"cards": text}))

    async def upload(self, data):
        return await self.answer(await self.user.slash("position", file=("game.txt", data)))

    async def tap(self, seen, label):
        """The click carries the data that the button had when it was seen, as on a slow phone."""
        return await self.tap_data(seen, seen.buttons[seen.label(label)])

    async def tap_data(self, seen, data):
        # A slow phone still shows a message that has been deleted.
        stored = seen.source._message
        self.env.backend.messages[stored.channel_id].setdefault(seen.id, stored)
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
        messages = [await discord_seen(m) for m in (result.response, *result.followups) if m]
        notices = [m for m in messages if m.source.ephemeral and not (m.png or m.file or m.buttons)]
        shown = [message for message in messages if message not in notices]
        return Answer(shown, "\n".join(notice.text for notice in notices))


async def discord_seen(message):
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
    rings = not message.message.flags.suppress_notifications
    return Seen(
        message.id, text, png, file, buttons, message, private, rings, len(message.components)
    )


def slash_form(text):
    """Fill a slash command's fields as a person would, from the words of the typed form."""
    name, _, rest = text.removeprefix("/").partition(" ")
    command, values, left = listed_commands(has_table=True)[name], {}, []
    if command.subcommands:
        first, _, rest = rest.partition(" ")
        name, command = f"{name} {first}", next(c for c in command.subcommands if c.name == first)
    options = command.options
    if rest.startswith("remind "):
        return name, {"remind": rest.removeprefix("remind ")}
    for word in rest.split():
        fitting = [o.name for o in options if word in [value for _, value in o.choices]]
        if fitting:
            values[fitting[0]] = word
        elif name == "tournament start" and re.fullmatch(r"\d+:\d\d|\w+day", word):
            values["at"] = f"{values.get('at', '')} {word}".strip()
        elif re.match("(seed|pysol):", word):
            values["seed"] = word
        else:
            left.append(word)
    if left:
        values[next(o.name for o in options if not o.choices and o.name != "seed")] = " ".join(left)
    return name, values
