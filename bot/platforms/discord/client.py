"""What the bot and the doctor share in calling Discord."""

from typing import Any

import aiohttp
import discord

from bot.platforms.discord.rate_limits import keeping_waits
from bot.support.outbound import proxy_for, trusted_roots

ENTRY_POINT = 4
"""The type of the command that launches an Activity. Turning Activities on makes it."""
_LONGEST_SLEEP = 30
"""Seconds. discord.py accepts no less."""


def client_options() -> dict[str, Any]:
    return {
        "intents": discord.Intents(guilds=True),
        "proxy": proxy_for(discord.http.Route.BASE),
        "max_ratelimit_timeout": _LONGEST_SLEEP,
        "http_trace": keeping_waits(_LONGEST_SLEEP),
    }


def connector() -> aiohttp.TCPConnector:
    return aiohttp.TCPConnector(limit=0, ssl=trusted_roots())


async def published_commands(client: discord.Client) -> list[dict[str, Any]]:
    """Fetch the commands whole. discord.py's own call drops their translations and a field."""
    route = discord.http.Route(
        "GET", "/applications/{application_id}/commands", application_id=client.application_id
    )
    commands: list[dict[str, Any]] = await client.http.request(
        route, params={"with_localizations": "true"}
    )
    return commands
