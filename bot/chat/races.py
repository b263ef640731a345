"""Sending each entrant their board when a race starts."""

import logging
from functools import partial

from bot.chat.boards import entry_reply
from bot.chat.messenger import MessengerError
from bot.chat.replies import Reply
from bot.chat.services import ChatServices
from bot.chat.viewer import Viewer
from bot.contests.contest import contest_space
from bot.contests.entries import Entry, entry_name
from bot.contests.schedule import SendRaceBoard
from bot.play import Entered, OpenRaceGame, Play
from bot.play.dispatch import perform
from bot.play.refusals import RefusedError
from bot.play.seat import Seat
from bot.players.identity import Chat, User
from bot.storage.records import load
from bot.wording.languages import use_language

log = logging.getLogger(__name__)


async def send_race_board(play: Play, services: ChatServices, job: SendRaceBoard) -> None:
    """If it does not arrive, the button on the standings message still opens it."""
    entry = await load(
        services.store, contest_space(job.contest_id), entry_name(job.user_key), Entry
    )
    if entry is None or entry.result:
        return
    platform, _colon, user_id = job.user_key.partition(":")
    private_chat = Chat(platform, user_id)
    work = partial(_open_board, services, private_chat, job.contest_id)
    try:
        user = User(platform, user_id, entry.name)
        if reply := await play.seating.run(user, f"race {job.contest_id}", work):
            await services.messengers[platform].post(private_chat, reply)
    except (MessengerError, RefusedError) as error:
        log.info("A race's board did not reach %s: %s", job.user_key, error)


async def _open_board(
    services: ChatServices, chat: Chat, contest_id: str, seat: Seat
) -> Reply | None:
    player = seat.player
    use_language(player.language or player.client_language)
    if seat.is_repeat:
        game = await seat.look(contest_id)
        entered = Entered(game, is_new=True) if game else None
    else:
        outcome = await perform(seat, None, OpenRaceGame(contest_id))
        entered = outcome if isinstance(outcome, Entered) else None
    if entered is None:
        return None
    player.active = contest_id
    player.asked = None
    return entry_reply(Viewer(seat, chat, services), entered)
