"""The Discord bot in this process, connected to `DiscordServer`."""

import asyncio
import contextlib
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import discord
import yarl

from bot.chat.router import Router
from bot.platforms.discord import DiscordPlatform
from bot.play import open_store
from bot.server.tables import public_table
from bot.support.addresses import LOOPBACK, Address
from bot.support.background import stop
from bot.support.settings import Settings
from tests.support.acting import Clock
from tests.support.redis_server import free_port
from tests.support.waiting import until
from tests.support.workers import shared_workers
from tests.support.world import translating_each_command_once


@contextlib.contextmanager
def discord_at(server):
    gateway = yarl.URL("ws" + server.url[4:])
    with (
        mock.patch.object(discord.http.Route, "BASE", server.url),
        mock.patch.object(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway),
    ):
        yield


@contextlib.asynccontextmanager
async def gateway_bot(server, redis_url, client_secret=None):
    """It has a table, and the client secret that is given or else the right one."""
    address, clock = Address(LOOPBACK, free_port()), Clock()
    settings = Settings(
        Path(),
        discord_token=server.token,
        discord_client_secret=client_secret or server.client_secret,
        public_url=f"http://{address.authority}/",
        web_listen=address,
    )
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(discord_at(server))
        stack.enter_context(translating_each_command_once())
        store = await open_store(redis_url, None)
        stack.push_async_callback(store.close)
        router = Router(store, clock, shared_workers())
        stack.push_async_callback(router.play.close)
        await stack.enter_async_context(public_table(settings, router))
        platform = DiscordPlatform(router, settings)
        stack.push_async_callback(platform.close)
        await platform.start()
        stack.push_async_callback(stop, [asyncio.create_task(platform.serve())])
        await until(lambda: platform.is_ready)

        async def ask(*words, **options):
            """Send an interaction as `DiscordServer.slash` does, and wait for all that follows."""
            sent = await server.slash(*words, **options)
            await until(lambda: any(str(sent.id) in path for _, path, _ in server.requests))
            await until(lambda: not platform.client.in_progress)
            return sent

        yield SimpleNamespace(
            ask=ask,
            clock=clock,
            store=store,
            url=settings.public_url,
            messenger=router.services.messengers["discord"],
        )
