"""Who does each of the jobs that `bot.contests.schedule` asks for."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from bot.contests import closing, posts
from bot.contests.records import Entry, contest_space, entry_name
from bot.hosts import HostError
from bot.jobs import Handler
from bot.messages import Chat, Reply, Request, User
from bot.services import Services
from bot.storage.records import load

log = logging.getLogger(__name__)

Answer: TypeAlias = Callable[[Request], Awaitable[Reply]]


def handlers(services: Services, answer: Answer) -> dict[str, Handler]:
    return {
        "tick": partial(closing.tick, services),
        "gather": partial(closing.gather, services),
        "post": partial(posts.update_posts, services),
        "daily": partial(posts.post_daily, services),
        "board": partial(_send_board, services, answer),
    }


async def _send_board(services: Services, answer: Answer, contest_id: str, user_key: str) -> None:
    """At the start of a race, open an entrant's board as if they had asked for it in private."""
    entry = await load(services.store, contest_space(contest_id), entry_name(user_key), Entry)
    if entry is None or entry.result:
        return
    platform, _, user_id = user_key.partition(":")
    user, chat = User(platform, user_id, entry.name), Chat(platform, user_id)
    reply = await answer(Request(f"race {contest_id}", user, chat, "join", contest_id))
    try:
        if reply.picture:
            await services.hosts[platform].post(chat, reply)
    except HostError as error:
        # The button on the standings message still opens it.
        log.info("A race's board did not reach %s: %s", user_key, error)
