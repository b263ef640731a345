"""The Discord bot: its start, and the path of one interaction."""

import logging
from dataclasses import replace
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.commands.context import Option, Suggestions
from bot.commands.table import COMMANDS
from bot.i18n import use_language
from bot.messages import Chat, Request, User
from bot.platforms.discord.host import DiscordHost
from bot.platforms.discord.replies import answer
from bot.platforms.discord.slash import Translator, slash_command
from bot.platforms.discord.tidying import Tidier, is_guest
from bot.router import Router
from bot.settings import Settings, StartError

log = logging.getLogger(__name__)

PLATFORM = "discord"
_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)

# The bot has no voice features, so their missing libraries deserve no warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class SpiderClient(discord.Client):
    def __init__(self, router: Router) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._router, self._tidier = router, Tidier(self, router.services.store)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for command in COMMANDS.values():
            self.tree.add_command(slash_command(command, self))

    async def setup_hook(self) -> None:
        # Once per start, never on a reconnect. Unchanged commands cost none of the daily quota.
        await self.tree.set_translator(Translator())
        await self.tree.sync()
        self._router.services.hosts[PLATFORM] = DiscordHost(self, self._tidier)
        self._router.services.jobs.queues.add(PLATFORM)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            data: dict[str, Any] = dict(interaction.data or {})
            await self._answer(
                interaction, Request.tapped(*_sender(interaction), data.get("custom_id", ""))
            )

    async def command(self, interaction: discord.Interaction, name: str, text: str) -> None:
        await self._answer(interaction, Request(*_sender(interaction), name, text.strip()))

    async def suggest(
        self, interaction: discord.Interaction, option: Option, text: str
    ) -> Suggestions:
        return await self._router.suggest(Request(*_sender(interaction), "", text), option)

    async def _answer(self, interaction: discord.Interaction, request: Request) -> None:
        rights = interaction.permissions
        request = replace(request, is_admin=rights.manage_guild or rights.administrator)
        use_language(request.user.language)
        await answer(interaction, request, self._router.handle(request), self._tidier)


def _sender(interaction: discord.Interaction) -> tuple[str, User, Chat]:
    user = User(
        PLATFORM,
        str(interaction.user.id),
        interaction.user.display_name,
        language=interaction.locale.value,
    )
    if interaction.guild_id and not is_guest(interaction):
        chat = Chat(PLATFORM, str(interaction.guild_id), True, str(interaction.channel_id))
    else:
        chat = Chat(PLATFORM, user.id)
    return str(interaction.id), user, chat


class DiscordPlatform:
    def __init__(self, router: Router, settings: Settings) -> None:
        self._token = settings.discord_token or ""
        self.client = SpiderClient(router)

    async def start(self) -> None:
        try:
            await self.client.login(self._token)
        except discord.LoginFailure:
            raise StartError(
                "Discord rejected DISCORD_TOKEN; reset it on the Bot page of the developer portal."
            ) from None
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            cause = " ".join(str(error).split())[:200]
            raise StartError(f"Cannot reach Discord to check DISCORD_TOKEN ({cause}).") from None
        invite = discord.utils.oauth_url(self.client.application_id or 0, permissions=_PERMISSIONS)
        log.info("Discord: ready; add the bot to a server at %s", invite)

    async def serve(self) -> None:
        await self.client.connect()

    async def close(self) -> None:
        await self.client.close()
