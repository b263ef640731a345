"""Keeping every wait that Discord asks for, without holding a request for long.

discord.py sleeps through a wait of any length or, if told not to, forgets it. It does the same
with a ban of our address. Each refusal counts towards such a ban.
"""

import asyncio
import contextlib
from types import SimpleNamespace

import aiohttp
import discord
import msgspec

from bot.platforms.discord.errors import EDITED_TOO_OFTEN
from bot.support.outbound import Waits

_UNSTATED_SECONDS = 60


class _Limit(msgspec.Struct):
    retry_after: float
    is_global: bool = msgspec.field(default=False, name="global")
    code: int = 0
    message: str = ""


def keeping_waits(longest_sleep: float) -> aiohttp.TraceConfig:
    """Hooks for a session. A request that would have to sleep longer raises RateLimited."""
    waits = Waits()

    async def before(
        _session: object, _context: SimpleNamespace, call: aiohttp.TraceRequestStartParams
    ) -> None:
        seconds = max(waits.left(call.url.host), waits.left((call.method, call.url)))
        if seconds > longest_sleep:
            raise discord.RateLimited(seconds)
        if seconds:
            await asyncio.sleep(seconds)

    async def after(
        _session: object, _context: SimpleNamespace, call: aiohttp.TraceRequestEndParams
    ) -> None:
        if call.response.status != 429:
            return
        limit = await _read_limit(call.response)
        if limit.code == EDITED_TOO_OFTEN:  # A new message is quicker than the wait.
            raise discord.HTTPException(call.response, msgspec.to_builtins(limit))
        # discord.py keeps a short global wait by itself, and lets answers to players go on.
        is_from_discord = "Via" in call.response.headers
        is_ban = not is_from_discord or (limit.is_global and limit.retry_after > longest_sleep)
        waits.note(call.url.host if is_ban else (call.method, call.url), limit.retry_after)
        if limit.retry_after > longest_sleep:
            raise discord.RateLimited(limit.retry_after)

    hooks = aiohttp.TraceConfig()
    hooks.on_request_start.append(before)
    hooks.on_request_end.append(after)
    return hooks


async def _read_limit(answer: aiohttp.ClientResponse) -> _Limit:
    with contextlib.suppress(msgspec.DecodeError):
        return msgspec.json.decode(await answer.read(), type=_Limit)
    # Cloudflare has answered in Discord's place.
    seconds = answer.headers.get("Retry-After", "")
    return _Limit(int(seconds) if seconds.isdecimal() else _UNSTATED_SECONDS)
