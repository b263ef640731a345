"""Sending each racer their board at the start, and pinging those whom it does not reach."""

import logging
from functools import partial

from bot.chat.contest_messages import messages_about
from bot.chat.entering import entry_reply
from bot.chat.messenger import MessengerError
from bot.chat.replies import Reply
from bot.chat.services import ChatServices
from bot.chat.viewer import viewer_of
from bot.core.groups import read_group
from bot.core.outcomes import Entered
from bot.core.refusals import RefusedError
from bot.core.transaction import PlayerTransaction
from bot.features.tournaments.actions import racing
from bot.features.tournaments.records import PingRacers, SendRaceBoard
from bot.wording.languages import _, use_language
from bot.wording.quoting import plain

log = logging.getLogger(__name__)

_MOST_PINGED = 20
"""In one message."""


async def send_race_board(services: ChatServices, job: SendRaceBoard) -> None:
    """Open a racer's game and send it. Their clock starts when it has been sent."""
    user = await racing.racer_without_board(services.core, job)
    if user is None:
        return
    active_before = ""

    async def draw_board(tx: PlayerTransaction) -> Reply | None:
        nonlocal active_before
        viewer = viewer_of(tx, user.private_chat, services)
        game = await racing.deal_unseen(tx, job.contest_id)
        if game is None:
            return None
        active_before, tx.player.active, tx.player.asked = tx.player.active, game.id, None
        return entry_reply(viewer, Entered(game, is_new=True))

    try:
        reply = await services.runner.run_unasked(user, draw_board)
        if reply is None:
            return
        try:
            await services.messengers[user.platform].post(user.private_chat, reply)
            settle = partial(racing.start_clock, job.contest_id)
        except MessengerError as error:
            log.info("A race's board did not reach %s: %s", job.user_key, error)
            settle = partial(racing.take_back_unseen, job.contest_id, active_before)
        await services.runner.run_unasked(user, settle)
    except RefusedError as error:
        log.info("A race's game was not opened for %s: %s", job.user_key, error)
        await racing.note_unreached(services.core, job.contest_id, job.user_key)


async def ping_racers(services: ChatServices, job: PingRacers) -> float | None:
    """Name, in their group, the racers who have no board. Returns when to name the rest."""
    group = await read_group(services.core, job.group_key)
    messages = await messages_about(services, job.contest_id, group)
    venue = messages.contest.venue(group.key) if messages else None
    racers = await racing.unreached_racers(services.core, job)
    if messages is None or venue is None or not messages.contest.is_on or not racers:
        return None
    use_language(group.language)
    named = racers[:_MOST_PINGED]
    text = _("The race is on, but I could not send your board: {names}. Tap to start your clock.")
    reply = Reply(
        text.format(names=", ".join(plain(racer.name) for racer in named)),
        buttons=((messages.join_button(as_link=not messages.contest.joins_by_tap),),),
        pings=tuple(racer.id for racer in named),
    )
    try:
        await messages.post(venue, reply)
    except MessengerError as error:
        log.warning("A post to group %s failed: %s", group.key, error)
    await racing.note_pinged(services.core, job.contest_id, named)
    return services.now if racers[_MOST_PINGED:] else None
