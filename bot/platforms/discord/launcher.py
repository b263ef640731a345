"""The browser table behind a private link, or as an Activity."""

import aiohttp
import discord
import msgspec

from bot.chat.buttons import Button, Style
from bot.chat.messenger import MessengerError
from bot.chat.replies import Reply
from bot.core.links import TableTarget
from bot.platforms.discord.board_tracker import BoardTracker
from bot.platforms.discord.content import changes, pieces
from bot.platforms.discord.errors import CALL_FAILURES
from bot.players.identity import Chat, User, VerifiedUser
from bot.players.live_boards import LiveBoard
from bot.support.outbound import proxy_for, trusted_roots
from bot.wording.languages import _

_TIMEOUT = aiohttp.ClientTimeout(8)


class _Grant(msgspec.Struct):
    access_token: str


class _User(msgspec.Struct):
    id: str
    username: str
    global_name: str | None = None
    locale: str = ""


class DiscordLauncher:
    link_seconds = 3600.0

    def __init__(
        self, client: discord.Client, boards: BoardTracker, client_secret: str | None
    ) -> None:
        self._client = client
        self._boards = boards
        self._client_secret = client_secret

    @property
    def activity_id(self) -> str:
        return str(self._client.application_id) if self._client_secret else ""

    def button(self, chat: Chat, start: TableTarget, owner: str = "") -> Button:
        return Button(_("Play"), "play", start.text, owner, style=Style.PRIMARY)

    async def identify(self, proof: str) -> VerifiedUser | None:
        """Trade an OAuth code for its user. Nothing that the page says about them is used."""
        if not self._client_secret:
            return None
        api = discord.http.Route.BASE
        form = {
            "client_id": self.activity_id,
            "client_secret": self._client_secret,
            "grant_type": "authorization_code",
            "code": proof,
        }
        try:
            async with aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(ssl=trusted_roots()),
                proxy=proxy_for(api),
                timeout=_TIMEOUT,
                raise_for_status=True,
            ) as session:
                async with session.post(f"{api}/oauth2/token", data=form) as answer:
                    token = msgspec.json.decode(await answer.read(), type=_Grant).access_token
                bearer = {"Authorization": f"Bearer {token}"}
                async with session.get(f"{api}/users/@me", headers=bearer) as answer:
                    user = msgspec.json.decode(await answer.read(), type=_User)
        except aiohttp.ClientResponseError as error:
            if error.status == 400:
                return None
            advice = "; check DISCORD_CLIENT_SECRET" if error.status == 401 else ""
            raise MessengerError(f"Discord answered {error.status}{advice}") from None
        except (aiohttp.ClientError, OSError, msgspec.DecodeError) as error:
            raise MessengerError(type(error).__name__) from None
        player = User("discord", user.id, user.global_name or user.username, language=user.locale)
        return VerifiedUser(player, access_token=token)

    async def redraw(self, user_key: str, board: LiveBoard, reply: Reply) -> None:
        try:
            await self._boards.edit(user_key, board, reply, changes(pieces(reply.text)[0], reply))
        except CALL_FAILURES as error:
            raise MessengerError(str(error)) from error
