"""The ways in which a call to Discord fails."""

import aiohttp
import discord

CALL_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
CANNOT_EDIT = (10008, 30046, 50083)
"""Discord's codes for a message that is gone, edited too often, or in an archived thread."""
