"""Bringing a chat's board up to date after its game was played on the browser table."""

import logging
from dataclasses import dataclass, replace
from functools import partial

from bot.chat.boards import board_reply
from bot.chat.live_boards import LiveBoard, LiveBoards
from bot.chat.messenger import MessengerError
from bot.chat.replies import Reply
from bot.chat.services import ChatServices
from bot.chat.viewer import Viewer
from bot.contests.schedule import queue_for
from bot.play import Play
from bot.play.refusals import RefusedError
from bot.play.seat import Seat
from bot.players.identity import User
from bot.storage.jobs import Job
from bot.wording.languages import use_language

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CatchUpBoard(Job):
    KIND = "catch-up"
    user_key: str
    game: str
    """The live board's name."""

    @property
    def queue(self) -> str:
        return queue_for(self.user_key)


async def catch_up_board(play: Play, services: ChatServices, job: CatchUpBoard) -> None:
    """With no live board there is nothing to edit, and the chat stays quiet."""
    platform, _colon, user_id = job.user_key.partition(":")
    launcher = services.launchers.get(platform)
    board = await LiveBoards(services.store).find(job.user_key, job.game)
    if launcher is None or board is None:
        return
    draw = partial(_draw, services, board, job.game)
    try:
        if reply := await play.seating.read(User(platform, user_id, ""), draw):
            await launcher.redraw(job.user_key, board, reply)
    except (MessengerError, RefusedError) as error:
        log.info("A board of %s stays behind until it is tapped: %s", job.user_key, error)


async def _draw(services: ChatServices, board: LiveBoard, name: str, seat: Seat) -> Reply | None:
    player = seat.player
    use_language(player.language or player.client_language)
    seat.user = replace(seat.user, name=player.name)
    game = await seat.look(player.game_on_board(name))
    return board_reply(Viewer(seat, board.chat, services), game) if game else None
