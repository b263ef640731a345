"""Thin adapters: each turns input into a Request and delivers a Reply, and knows no rule."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Protocol

from bot.chat.router import Router
from bot.support.settings import Settings

if TYPE_CHECKING:
    from bot.support.http import SharedRoute


class Platform(Protocol):
    @property
    def is_ready(self) -> bool:
        """Whether players' messages are reaching it."""

    async def start(self) -> None:
        """Log in and publish the commands. Raises StartError, naming the setting."""

    async def serve(self) -> None:
        """Answer players until cancelled."""

    async def close(self) -> None:
        """Finish what is in hand and let go, even if `start` failed."""


def platform_makers(
    settings: Settings, router: Router, shared_route: "SharedRoute | None" = None
) -> dict[str, Callable[[], Platform]]:
    """Each library is imported only if it is needed, which saves time and memory."""
    makers: dict[str, Callable[[], Platform]] = {}
    if settings.telegram_token:
        from bot.platforms.telegram import TelegramPlatform

        makers["telegram"] = partial(TelegramPlatform, router, settings, shared_route)
    if settings.discord_token:
        from bot.platforms.discord import DiscordPlatform

        makers["discord"] = partial(DiscordPlatform, router, settings)
    return makers
