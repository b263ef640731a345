"""The Discord bot: its start, and the path of one interaction."""

import logging
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.chat.command import Option, Suggestions
from bot.chat.requests import Request
from bot.chat.router import Router, listed_commands
from bot.platforms.discord import pasting
from bot.platforms.discord.board_tracker import BoardTracker, is_user_install
from bot.platforms.discord.client import ENTRY_POINT, client_options, connector, published_commands
from bot.platforms.discord.errors import CALL_FAILURES, as_start_errors
from bot.platforms.discord.launcher import LAUNCH, DiscordLauncher, launch_activity
from bot.platforms.discord.messenger import DiscordMessenger
from bot.platforms.discord.replies import answer
from bot.platforms.discord.slash import Translator, slash_command
from bot.players.identity import Chat, User
from bot.support import metrics
from bot.support.background import Tasks
from bot.support.settings import Settings

log = logging.getLogger(__name__)

PLATFORM = "discord"
_DRAIN_SECONDS = 4
_MAX_IN_PROGRESS = 10_000
_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)

# The bot has no voice features, so their missing libraries deserve no warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class SpiderClient(discord.Client):
    def __init__(self, router: Router, settings: Settings | None = None, **sharding: Any) -> None:
        super().__init__(
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **client_options(),
            **sharding,
        )
        self.in_progress = Tasks()
        self.is_connected = False
        self._publishes_commands = 0 in sharding.get("shard_ids", [0])
        self._router = router
        self._boards = BoardTracker(self, router.play.services.store, router.play.services.clock)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        self._launcher = None
        if settings and settings.public_url:
            self._launcher = DiscordLauncher(self, settings.discord_client_secret)
        has_table = self._launcher is not None
        for command in listed_commands(has_table=has_table, with_other_names=True).values():
            self.tree.add_command(slash_command(command, self))

    async def setup_hook(self) -> None:
        # Once per start, never on a reconnect. Unchanged commands cost none of the daily quota.
        if self._publishes_commands:
            await self._publish_commands()
        services, messenger = self._router.services, DiscordMessenger(self, self._boards)
        services.messengers[PLATFORM] = services.editors[PLATFORM] = messenger
        if self._launcher:
            self._router.services.launchers[PLATFORM] = self._launcher
        self._router.services.jobs.queues.add(PLATFORM)

    async def _publish_commands(self) -> None:
        app = self.application
        if app and app.guild_integration_config and not app.user_integration_config:
            self.tree.allowed_installs.user = False  # Its owner has turned user installs off.
        translator = Translator()
        await self.tree.set_translator(translator)
        ours = [
            await command.get_translated_payload(self.tree, translator)
            for command in self.tree.get_commands()
        ]
        try:
            # No overwrite may drop the Entry Point, and discord.py's own sync leaves it out.
            published: list[Any] = await published_commands(self)
            entry_points = [command for command in published if command["type"] == ENTRY_POINT]
            app_id = self.application_id or 0
            await self.http.bulk_upsert_global_commands(app_id, ours + entry_points)
        except CALL_FAILURES as error:
            log.error("Discord's commands were not updated: %s", error)

    async def on_connect(self) -> None:
        self.is_connected = True

    async def on_disconnect(self) -> None:
        self.is_connected = False

    on_resumed = on_connect

    async def on_guild_join(self, guild: discord.Guild) -> None:
        channels = filter(None, [guild.system_channel, *guild.text_channels])
        writable = [there for there in channels if there.permissions_for(guild.me).send_messages]
        if writable:
            chat = Chat(PLATFORM, str(guild.id), True, str(writable[0].id))
            await self._router.greet(chat, guild.preferred_locale.value, guild.name)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        if data.get("custom_id") == LAUNCH.data:
            await launch_activity(interaction)
        elif interaction.type is discord.InteractionType.component:
            request = Request.tapped(*_sender(interaction), data.get("custom_id", ""))
            await self._answer(interaction, request)
        elif interaction.type is discord.InteractionType.modal_submit:
            text = pasting.pasted_text(interaction)
            await self._answer(interaction, Request(*_sender(interaction), pasting.COMMAND, text))

    async def command(
        self,
        interaction: discord.Interaction,
        name: str,
        text: str,
        file: discord.Attachment | None = None,
    ) -> None:
        if name == pasting.COMMAND and not (text or file):
            await pasting.open_paste_dialog(interaction)
            return
        upload = pasting.upload_of(file) if file else None
        request = Request(*_sender(interaction), name, text.strip(), upload=upload)
        await self._answer(interaction, request)

    async def suggest(
        self, interaction: discord.Interaction, option: Option, text: str
    ) -> Suggestions:
        return await self._router.suggest(Request(*_sender(interaction), "", text), option)

    async def _answer(self, interaction: discord.Interaction, request: Request) -> None:
        rights = interaction.permissions
        request = replace(
            request,
            is_admin=rights.manage_guild or rights.administrator,
            chat_title=interaction.guild.name if interaction.guild else "",
        )
        if len(self.in_progress) < _MAX_IN_PROGRESS:
            answering = answer(interaction, request, self._router, self._boards, self._launcher)
            await self.in_progress.spawn(answering)
        else:
            metrics.FAILURES.labels("limit").inc()  # Discord tells the player that it failed.


class ShardedClient(SpiderClient, discord.AutoShardedClient):
    pass


def _sender(interaction: discord.Interaction) -> tuple[str, User, Chat]:
    sender = interaction.user
    user = User(PLATFORM, str(sender.id), sender.display_name, language=interaction.locale.value)
    if interaction.guild_id and not is_user_install(interaction):
        chat = Chat(PLATFORM, str(interaction.guild_id), True, str(interaction.channel_id))
    else:
        chat = Chat(PLATFORM, user.id)
    return str(interaction.id), user, chat


class DiscordPlatform:
    def __init__(self, router: Router, settings: Settings) -> None:
        self._token = settings.discord_token or ""
        self._jobs = router.services.jobs
        if settings.discord_shards:
            shards, total = settings.discord_shards
            self.client: SpiderClient = ShardedClient(
                router, settings, shard_ids=shards, shard_count=total
            )
        else:
            self.client = SpiderClient(router, settings)

    @property
    def is_ready(self) -> bool:
        return self.client.is_connected

    async def start(self) -> None:
        self.client.http.connector = connector()
        with as_start_errors():
            await self.client.login(self._token)
        invite = discord.utils.oauth_url(self.client.application_id or 0, permissions=_PERMISSIONS)
        log.info("Discord: ready; add the bot to a server at %s", invite)

    async def serve(self) -> None:
        await self.client.connect()

    async def close(self) -> None:
        self._jobs.queues.discard(PLATFORM)
        await self.client.in_progress.finish(_DRAIN_SECONDS)
        if self.client.http.token is not None:
            await self.client.close()
        await self.client.http.close()
