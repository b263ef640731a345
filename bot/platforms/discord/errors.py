"""The ways in which a call to Discord fails."""

import contextlib
from collections.abc import Iterator

import aiohttp
import discord

from bot.support.errors import StartError

CALL_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
MISSING_PERMISSIONS = 50013
EDITED_TOO_OFTEN = 30046
CANNOT_EDIT = (10008, EDITED_TOO_OFTEN, 50083)
"""Discord's codes for a message that is gone, edited too often, or in an archived thread."""


@contextlib.contextmanager
def as_start_errors() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise StartError(
            "Discord rejected DISCORD_TOKEN; reset it on the Bot page of the developer portal."
        ) from None
    except CALL_FAILURES as error:
        cause = " ".join(str(error).split())[:200]
        raise StartError(f"Cannot reach Discord to check DISCORD_TOKEN ({cause}).") from None
