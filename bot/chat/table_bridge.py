"""What the chat does for the browser table: it signs players in, and keeps their boards current."""

import contextlib
import logging
from dataclasses import dataclass, replace

from bot.chat.boards import board_reply
from bot.chat.links import link_or_command
from bot.chat.replies import Reply
from bot.chat.services import ChatServices
from bot.chat.viewer import viewer_of
from bot.core.failures import failures_as_refusals
from bot.core.platforms import MessengerError
from bot.core.refusals import RefusedError
from bot.core.transaction import PlayerTransaction
from bot.players.identity import User, VerifiedUser
from bot.players.live_boards import LiveBoards, SyncBoard

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class TableBridge:
    """The chat, as a `bot.page.services.Chats`."""

    services: ChatServices

    @property
    def activity_id(self) -> str:
        launcher = self.services.launchers.get("discord")
        return launcher.activity_id if launcher else ""

    async def identify(self, platform: str, proof: str) -> VerifiedUser | None:
        launcher = self.services.launchers.get(platform)
        if launcher is None:
            raise MessengerError(f"{platform} is not running")
        return await launcher.identify(proof)

    def link(self, platform: str, payload: str) -> str:
        return link_or_command(self.services, platform, payload)

    async def sync_board(self, user: User, board_name: str) -> None:
        """Have a live board redrawn. If that fails, a tap on it still brings it up to date."""
        if user.platform in self.services.editors:
            with contextlib.suppress(RefusedError), failures_as_refusals():
                await self.services.jobs.add(SyncBoard(user.key, board_name), self.services.now)


async def sync_board(services: ChatServices, job: SyncBoard) -> None:
    """Redraw a game's live board. If it has none, the chat stays quiet."""
    user = User.from_key(job.user_key)
    editor = services.editors.get(user.platform)
    board = await LiveBoards(services.core.store).find(user.key, job.board_name)
    if editor is None or board is None:
        return

    async def draw(tx: PlayerTransaction) -> Reply | None:
        viewer = viewer_of(tx, board.chat, services)
        viewer.user = replace(user, name=tx.player.name)
        game = await tx.look(tx.player.game_on_board(job.board_name))
        return board_reply(viewer, game) if game else None

    try:
        if reply := await services.runner.read(user, draw):
            await editor.redraw(user.key, board, reply)
    except (MessengerError, RefusedError) as error:
        log.info("A board of %s stays behind until it is tapped: %s", user.key, error)
