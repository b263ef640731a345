"""The whole bot on a real Redis, with people who talk to it through the real chat libraries.

Only the far ends are simulated: Telegram by `telegram_server`, Discord by simcord.
"""

import asyncio
import contextlib
import itertools
import json
from collections import defaultdict
from pathlib import Path
from unittest import mock

import discord
import simcord
import simcord.interactions

from bot.chat.router import Router
from bot.platforms.discord import DiscordPlatform
from bot.platforms.telegram import TelegramPlatform
from bot.play import open_store
from bot.server.tables import public_table
from bot.support.addresses import LOOPBACK, Address
from bot.support.background import stop
from bot.support.settings import Settings
from renderers.picture import render_png
from tests.support.acting import START
from tests.support.discord_person import DiscordPerson, discord_seen
from tests.support.redis_server import free_port
from tests.support.telegram_person import TelegramPerson, telegram_seen
from tests.support.telegram_server import TOKEN, ApiError, TelegramServer
from tests.support.waiting import PATIENCE, until
from tests.support.workers import shared_workers

_translated_commands = {}


@contextlib.contextmanager
def translating_each_command_once():
    """discord.py asks for each text in some thirty locales, which is most of a start's time."""

    def remembering(translate):
        async def translate_once(command, tree, translator):
            key = json.dumps(command.to_dict(tree))
            if key not in _translated_commands:
                _translated_commands[key] = json.dumps(await translate(command, tree, translator))
            return json.loads(_translated_commands[key])

        return translate_once

    with contextlib.ExitStack() as patches:
        for kind in (discord.app_commands.Command, discord.app_commands.Group):
            once = remembering(kind.get_translated_payload)
            patches.enter_context(mock.patch.object(kind, "get_translated_payload", once))
        yield


class World:
    def __init__(self, redis_url, *platforms, **settings):
        self.redis_url, self.platforms, self.options = redis_url, platforms, settings
        self.clients = defaultdict(dict)
        self.limits = self.options.pop("limits", None)
        if self.options.pop("table", False):
            address = Address(LOOPBACK, free_port())
            self.options |= {"public_url": f"http://{address.authority}/", "web_listen": address}
        self.now = START
        self._stack = contextlib.AsyncExitStack()
        self._ids = itertools.count(4_000_000_000_000_001)

    async def __aenter__(self):
        self.server = await self._stack.enter_async_context(TelegramServer())
        self.env = None
        self._stack.enter_context(translating_each_command_once())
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
        await self.router.play.run_due_jobs()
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

    async def remove_the_bot(self, group):
        if isinstance(group, dict):
            self.server.blocked.add(group["id"])
        else:
            self.env.backend.remove_guild(group[0].id)
            await self.env.settle()

    def fail_the_next_check_of_membership(self):
        self.server.errors["getChatMember"].append(ApiError(502, "Bad Gateway"))
        if self.env:
            self.env.inject_error("GET", "/guilds/*/members/*", status=503)

    def calls_made(self):
        """How many requests the bot has sent to the platforms, apart from its polling."""
        to_telegram = [call for call in self.server.calls if call[0] != "getUpdates"]
        return len(to_telegram) + (len(self.env.http_requests) if self.env else 0)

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
