"""The browser table as a Mini App."""

from collections.abc import Callable

import telegram

from bot.chat.buttons import Button, Style
from bot.core.links import PLAY_PREFIX, TableTarget
from bot.platforms.telegram.launch_data import read_launch_data
from bot.players.identity import Chat, VerifiedUser
from bot.wording.languages import _


class TelegramLauncher:
    link_seconds = 0.0
    activity_id = ""

    def __init__(self, bot: telegram.Bot, table_url: str, clock: Callable[[], float]) -> None:
        self._bot = bot
        self._table_url = table_url
        self._clock = clock

    def button(self, chat: Chat, start: TableTarget, owner: str = "") -> Button:
        """Make the Play button. In a group it is a link, since Mini App buttons are refused."""
        is_private = not chat.is_group
        if is_private:
            url = self._table_url + (f"?start={start.text}" if start.text else "")
        elif self._bot.bot.has_main_web_app:
            url = f"https://t.me/{self._bot.username}?startapp={start.text or 'game'}"
        else:
            url = f"https://t.me/{self._bot.username}?start={PLAY_PREFIX}{start.text}"
        return Button(_("Play"), "play", style=Style.PRIMARY, url=url, opens_app=is_private)

    async def identify(self, proof: str) -> VerifiedUser | None:
        return read_launch_data(proof, self._bot.token, self._clock())
