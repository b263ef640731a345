"""The services and the job handlers, as they were put together before the play layer."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from bot.chat import posts
from bot.chat.messenger import Messenger
from bot.chat.races import send_race_board
from bot.chat.replies import Reply
from bot.chat.requests import Request
from bot.chat.services import ChatServices
from bot.contests import closing, dailies
from bot.contests.schedule import SendRaceBoard
from bot.deals.supply import DealSupply
from bot.play import Play
from bot.storage.announcements import Announcements
from bot.storage.base import Store
from bot.storage.jobs import Handler, Jobs
from bot.workers.pool import Workers

Answer: TypeAlias = Callable[[Request], Awaitable[Reply]]


class OldServices(ChatServices):
    def __init__(
        self,
        store: Store,
        clock: Callable[[], float],
        jobs: Jobs,
        workers: Workers,
        stock: DealSupply,
        hosts: dict[str, Messenger] | None = None,
    ) -> None:
        messengers = {} if hosts is None else hosts
        super().__init__(store, clock, jobs, workers, stock, Announcements(store), messengers)


def handlers(services: ChatServices, answer: Answer) -> dict[str, Handler]:
    """``answer`` is no longer needed: a race starts without a request."""
    play = Play.sharing(services, None, services.messengers)
    return {
        "tick": partial(closing.tick, services),
        "gather": partial(closing.gather, services),
        "post": partial(posts.update_posts, services),
        "daily": partial(dailies.post_daily, services),
        "board": lambda *arguments: send_race_board(play, services, SendRaceBoard(*arguments)),
    }
