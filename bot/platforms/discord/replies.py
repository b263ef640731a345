"""Answering an interaction, within Discord's three seconds."""

import asyncio
import contextlib
import logging
from collections.abc import Iterator
from typing import Any

import discord

from bot.chat.replies import Placement, Reply, Tracked
from bot.chat.requests import Request
from bot.chat.router import Router
from bot.platforms.discord.board_tracker import TOKEN_SECONDS, BoardTracker, is_user_install
from bot.platforms.discord.content import changes, files, pieces, view_of
from bot.platforms.discord.crowds import in_turn
from bot.platforms.discord.errors import CALL_FAILURES, CANNOT_EDIT, MISSING_PERMISSIONS
from bot.platforms.discord.launcher import DiscordLauncher
from bot.storage.base import StoreError
from bot.support import metrics
from bot.support.background import Tasks
from bot.wording.languages import _
from bot.wording.quoting import plain

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.0
"""Seconds to wait for the reply before deferring. Not deferring saves a round trip."""

_STORE_SECONDS = 14 * 60
"""How long a request waits for the store. Its token lasts 15 minutes, so it can still answer."""
_TYPING_SECONDS = 9
_ALREADY_ACKNOWLEDGED = 40060
_NOT_ALLOWED = (50001, MISSING_PERMISSIONS)


async def answer(
    interaction: discord.Interaction,
    request: Request,
    router: Router,
    boards: BoardTracker,
    launcher: DiscordLauncher | None,
) -> None:
    expires_at = router.services.now + TOKEN_SECONDS
    responder = _Responder(interaction, request, boards, expires_at)
    one_at_a_time = asyncio.Lock()
    notices = Tasks()

    async def send(reply: Reply | None) -> None:
        """Deliver a reply, or defer if there is none. A failure loses no move."""
        async with one_at_a_time:
            with _logging_failures(request):
                if router.services.now >= expires_at:
                    raise TimeoutError("its interaction has expired")
                if reply and launcher:
                    reply = launcher.offer_activity(interaction, reply)
                await (responder.deliver(reply) if reply else responder.defer())

    async def tell(notice: Reply) -> None:
        if request.tap:
            await send(None)  # Or the notice becomes the message that the new board replaces.
        await send(notice)

    async def work() -> None:
        reply = await router.handle(request, lambda told: notices.spawn(tell(told)), _STORE_SECONDS)
        await send(reply)
        while reply.later:
            reply = await reply.later()
            await send(reply)

    async def defer() -> None:
        # Not behind the lock: what is slow may be the upload of the first response itself.
        with _logging_failures(request):
            await responder.defer()

    async with asyncio.TaskGroup() as group:
        working = group.create_task(in_turn(request.chat.key, work, before_waiting=defer))
        done, _late = await asyncio.wait([working], timeout=DEFER_AFTER_SECONDS)
        if not done:
            await defer()
        # A command shows "thinking" by itself, but a deferred tap shows nothing at all.
        if request.tap and interaction.channel_id and _can_type(interaction):
            with contextlib.suppress(*CALL_FAILURES):
                while not working.done():
                    await interaction.client.http.send_typing(interaction.channel_id)
                    await asyncio.wait([working], timeout=_TYPING_SECONDS)


@contextlib.contextmanager
def _logging_failures(request: Request) -> Iterator[None]:
    try:
        yield
    except (*CALL_FAILURES, StoreError) as error:
        metrics.FAILURES.labels("undelivered").inc()
        log.warning("An answer to /%s did not reach Discord: %s", plain(request.command), error)


class _Responder:
    def __init__(
        self,
        interaction: discord.Interaction,
        request: Request,
        boards: BoardTracker,
        expires_at: float,
    ) -> None:
        self._expires_at = expires_at
        self._interaction = interaction
        self._tap = request.tap
        self._player = request.user.key
        self._boards = boards
        self._acknowledged = False
        self._deferring: asyncio.Task[None] | None = None
        self._posted: int | None = None
        self._is_thinking = False
        """Whether Discord shows a public placeholder, which our first message must fill."""

    async def defer(self) -> None:
        if not self._acknowledged:
            self._deferring = self._deferring or asyncio.create_task(self._defer())
            await self._deferring

    async def _defer(self) -> None:
        # discord.py's own method would queue behind an upload of the first response.
        interaction = self._interaction
        route = discord.http.Route(
            "POST",
            "/interactions/{webhook_id}/{webhook_token}/callback",
            webhook_id=interaction.id,
            webhook_token=interaction.token,
        )
        kinds = discord.InteractionResponseType
        kind = kinds.deferred_message_update if self._tap else kinds.deferred_channel_message
        try:
            await interaction.client.http.request(route, json={"type": kind.value})
            self._is_thinking = self._tap is None
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
        self._acknowledged = True

    async def _after_deferring(self) -> None:
        if self._deferring:
            await asyncio.wait([self._deferring])

    async def deliver(self, reply: Reply) -> None:
        await self._after_deferring()
        try:
            if reply.is_message:
                await self._show(reply)
        except discord.Forbidden as error:
            if error.code not in _NOT_ALLOWED:
                raise
            table = reply.board.description() if reply.board else ""
            text = "\n".join([_rights_text(), reply.text, table])
            await self._post(pieces(text)[0], Reply(buttons=reply.buttons), private=True)
        if isinstance(reply.role, Tracked) and not _can_post(self._interaction):
            await self._post(_rights_text(), Reply(), private=True)
        # A board brought up to date needs no extra message to say so.
        is_redrawn = reply.placement is Placement.REDRAW and reply.is_message
        if reply.notice and not (
            is_redrawn or (self._tap and reply.placement is Placement.OPTIONAL)
        ):
            await self._post(pieces(reply.notice)[0], Reply(), private=True)
        elif self._tap and not reply.later:
            await self.defer()
        elif not reply.later and (self._is_thinking or not self._acknowledged):
            # A slash command must get some answer, even one that a newer request overtook.
            text = _("That is out of date now; /board shows your game.")
            await self._post(text, Reply(), private=True)

    async def _show(self, reply: Reply) -> None:
        interaction = self._interaction
        tapped = interaction.message
        is_alone = interaction.guild_id is None and not interaction.context.private_channel
        is_hidden = bool(tapped and tapped.flags.ephemeral)
        stays_hidden = is_hidden and reply.placement is not Placement.PUBLIC
        private = stays_hidden or (reply.private and not is_alone)
        is_theirs = self._tap and self._tap.owner and private == is_hidden
        replaces_tapped = reply.placement.is_in_place and is_theirs
        first, *rest = pieces(reply.text)
        if reply.placement is Placement.AMEND and self._posted:
            await interaction.followup.edit_message(self._posted, **changes(first, reply))
        elif tapped and replaces_tapped and await self._edit(first, reply):
            self._posted = tapped.id
        else:
            await self._post(first, reply, private=private)
        message = self._posted
        for piece in rest:
            await self._post(piece, Reply(quiet=True), private=private)
        if message:
            channel = interaction.channel_id or 0
            await self._boards.note_shown(
                self._player, reply, channel, message, interaction, private, self._expires_at
            )
            await reply.sent_as(str(message))

    async def _edit(self, content: str, reply: Reply) -> bool:
        fields = changes(content, reply)
        try:
            if self._acknowledged:
                await self._interaction.edit_original_response(**fields)
            else:
                await self._interaction.response.edit_message(**fields)
                self._acknowledged = True
        except discord.HTTPException as error:
            if error.code == _ALREADY_ACKNOWLEDGED:
                self._acknowledged = True
                if self._deferring:  # Our own deferral overtook the upload.
                    return await self._edit(content, reply)
            elif error.code not in CANNOT_EDIT:
                raise
            return False
        return True

    async def _post(self, content: str, reply: Reply, *, private: bool = False) -> None:
        interaction = self._interaction

        def fields() -> dict[str, Any]:
            view = {"view": view_of(reply.buttons)} if reply.buttons else {}
            manner = {"ephemeral": private, "silent": reply.quiet and not private}
            return {"content": content, "files": files(reply), **manner, **view}

        if not self._acknowledged:
            try:
                self._posted = (await interaction.response.send_message(**fields())).message_id
                self._acknowledged = True
                return
            except discord.HTTPException as error:
                if error.code != _ALREADY_ACKNOWLEDGED:
                    raise
                self._acknowledged = True
                await self._after_deferring()
                if not self._deferring:
                    log.warning("Someone else answered first. Is another copy of the bot running?")
        if self._is_thinking and private:
            # A public placeholder cannot become private, and a follow-up would fill it.
            await interaction.edit_original_response(content="…")
            await interaction.followup.send(**fields())
            await interaction.delete_original_response()
        else:
            self._posted = (await interaction.followup.send(**fields(), wait=True)).id
        self._is_thinking = False


def _can_post(interaction: discord.Interaction) -> bool:
    rights = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_send = rights.send_messages_in_threads if in_thread else rights.send_messages
    return interaction.guild_id is None or (rights.view_channel and may_send)


def _can_type(interaction: discord.Interaction) -> bool:
    """Unlike an answer, “typing” needs the bot to be in the channel."""
    is_guest = is_user_install(interaction) and not interaction.context.dm_channel
    return not is_guest and _can_post(interaction)


def _rights_text() -> str:
    return _("An admin needs to give me View Channel, Send Messages and Attach Files here.")
