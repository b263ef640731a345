"""The browser table behind a private link, or as an Activity."""

import logging
from dataclasses import replace

import discord

from bot.chat.buttons import Button, Style
from bot.chat.replies import Invitation, Reply
from bot.core.links import TableTarget
from bot.platforms.discord.errors import CALL_FAILURES
from bot.platforms.discord.oauth import BadCodeError, BadSecretError, OAuth
from bot.players.identity import Chat, VerifiedUser
from bot.wording.languages import _

log = logging.getLogger(__name__)

LAUNCH = Button("", "activity")
"""A tap on it is answered by launching the Activity, and never reaches the router."""


class DiscordLauncher:
    link_seconds = 3600.0

    def __init__(self, client: discord.Client, client_secret: str | None) -> None:
        self._client = client
        self._has_secret = bool(client_secret)
        self._oauth = OAuth(client, client_secret) if client_secret else None
        """None too once Discord has rejected the secret, since no later try can succeed."""

    @property
    def activity_id(self) -> str:
        return str(self._client.application_id) if self._has_secret else ""

    def button(self, chat: Chat, start: TableTarget, owner: str = "") -> Button:
        return Button(_("Play"), "play", start.text, owner, style=Style.PRIMARY)

    def offer_activity(self, interaction: discord.Interaction, reply: Reply) -> Reply:
        """Put the Activity's button beside a link to the table, if this player may launch it.

        A launch needs an interaction of its own. Discord refuses many for causes that a bot cannot
        see, and the refused interaction may then take no message, not even the link.
        """
        is_allowed = not interaction.guild_id or interaction.permissions.use_embedded_activities
        is_on = self._oauth and self._client.application_flags.embedded
        if not (isinstance(reply.role, Invitation) and is_on and is_allowed):
            return reply
        launch = replace(LAUNCH, label=_("Open in Discord"), style=Style.PRIMARY)
        return replace(reply, buttons=((launch,), *reply.buttons))

    async def identify(self, proof: str) -> VerifiedUser | None:
        """Trade an OAuth code for its user. Nothing that the page says about them is used."""
        try:
            return await self._oauth.trade(proof) if self._oauth else None
        except BadCodeError as error:
            log.warning("Discord refused an Activity's code: %s", error)
        except BadSecretError as error:
            self._oauth = None
            log.error("%s The Activity is off until the next start.", error)
        return None


async def launch_activity(interaction: discord.Interaction) -> None:
    """If Discord refuses, it tells the player so, and the link is still beside the button."""
    try:
        await interaction.response.launch_activity()
    except CALL_FAILURES as error:
        log.warning("The Activity did not launch: %s", error)
