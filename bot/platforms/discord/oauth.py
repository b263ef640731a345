"""Trading the code that Discord gives an Activity for the player's identity."""

import aiohttp
import discord
import msgspec

from bot.chat.messenger import MessengerError
from bot.platforms.discord.client import connector
from bot.platforms.discord.errors import CALL_FAILURES
from bot.platforms.discord.rate_limits import keeping_waits
from bot.players.identity import User, VerifiedUser
from bot.support.outbound import proxy_for

_TIMEOUT = aiohttp.ClientTimeout(4)
"""For each of two calls. The page gives up on a socket that is silent for nine seconds."""


class BadSecretError(Exception):
    def __init__(self) -> None:
        super().__init__(
            "Discord rejected DISCORD_CLIENT_SECRET; "
            "reset it on the OAuth2 page of the developer portal."
        )


class BadCodeError(Exception):
    """The code is false, used or expired. The message is Discord's name for the cause."""


class _Grant(msgspec.Struct):
    access_token: str


class _Refusal(msgspec.Struct):
    error: str = ""


class _User(msgspec.Struct):
    id: str
    username: str
    global_name: str | None = None
    locale: str = ""


class OAuth:
    def __init__(self, client: discord.Client, secret: str) -> None:
        self._client = client
        self._secret = secret
        # The page tries again by itself, with a new code, so no call sleeps.
        self._hooks = keeping_waits(longest_sleep=0)

    async def trade(self, code: str) -> VerifiedUser:
        """Spend a code. Raises BadSecretError, BadCodeError or MessengerError."""
        api = discord.http.Route.BASE
        try:
            async with aiohttp.ClientSession(
                connector=connector(),
                proxy=proxy_for(api),
                timeout=_TIMEOUT,
                headers={"User-Agent": self._client.http.user_agent},
                trace_configs=[self._hooks],
            ) as session:
                token = await self._token(session, code)
                bearer = {"Authorization": f"Bearer {token}"}
                async with session.get(f"{api}/users/@me", headers=bearer) as answer:
                    answer.raise_for_status()
                    user = msgspec.json.decode(await answer.read(), type=_User)
        except aiohttp.ClientResponseError as error:
            raise MessengerError(f"Discord answered {error.status}") from None
        except (*CALL_FAILURES, msgspec.DecodeError) as error:
            raise MessengerError(type(error).__name__) from None
        player = User("discord", user.id, user.global_name or user.username, language=user.locale)
        return VerifiedUser(player, access_token=token)

    async def _token(self, session: aiohttp.ClientSession, code: str) -> str:
        form = {
            "client_id": str(self._client.application_id),
            "client_secret": self._secret,
            "grant_type": "authorization_code",
            "code": code,
        }
        async with session.post(f"{discord.http.Route.BASE}/oauth2/token", data=form) as answer:
            if answer.status in (400, 401):
                # RFC 6749 lets a server refuse a secret with either status.
                cause = msgspec.json.decode(await answer.read(), type=_Refusal).error
                is_secret = answer.status == 401 or cause == "invalid_client"
                raise BadSecretError if is_secret else BadCodeError(cause)
            answer.raise_for_status()
            return msgspec.json.decode(await answer.read(), type=_Grant).access_token
