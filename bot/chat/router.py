"""From a request to a reply. The play layer does the ordering and the saving."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from bot.chat.answering import answer, answer_again, apology, context_for
from bot.chat.command import Option, Suggestions
from bot.chat.contest_messages import update_posts
from bot.chat.feature import ChatFeature
from bot.chat.messenger import Messenger
from bot.chat.notices import tell_group
from bot.chat.replies import Reply
from bot.chat.requests import Request
from bot.chat.services import ChatServices
from bot.chat.table_bridge import sync_board
from bot.core.limits import Limits
from bot.core.refusals import RefusedError
from bot.core.runner import Patience
from bot.core.searches import AnswerAgain
from bot.core.transaction import PlayerTransaction
from bot.core.values import TellGroup, UpdatePosts
from bot.features.for_chat import CHAT_FEATURES
from bot.features.for_text import WORDING
from bot.play import Play
from bot.players.identity import Chat
from bot.players.live_boards import SyncBoard
from bot.storage.base import Store
from bot.support import metrics
from bot.support.merging import merged
from bot.wording.languages import _, language_for, use_language
from bot.wording.quoting import unquoted
from bot.workers.pool import Workers

Tell: TypeAlias = Callable[[Reply], object]
_CORE = ChatFeature(
    jobs={
        UpdatePosts: update_posts,
        TellGroup: tell_group,
        SyncBoard: sync_board,
        AnswerAgain: answer_again,
    }
)
_FEATURES = merged(ChatFeature, [_CORE, *CHAT_FEATURES])
listed_commands = _FEATURES.menu


class Router:
    def __init__(
        self,
        store: Store,
        clock: Callable[[], float] = time.time,
        workers: Workers | None = None,
        limits: Limits | None = None,
    ) -> None:
        messengers: dict[str, Messenger] = {}
        self.play = Play(store, clock, workers, limits, messengers)
        self.services = ChatServices(self.play, WORDING, _FEATURES, messengers)
        for kind, run_job in _FEATURES.jobs.items():
            self.services.jobs.register(kind, partial(run_job, self.services))

    async def greet(self, chat: Chat, language: str, title: str = "") -> None:
        """A platform calls this when the bot is added to a group. Calling twice greets once."""
        for subscriber in self.services.features.on_added_to_group:
            await subscriber(self.play.services, chat, language_for(language), title)

    async def handle(
        self, request: Request, on_outage: Tell | None = None, patience: float = math.inf
    ) -> Reply:
        """Answer a request. What the reply reports is saved. A player's requests run in order.

        With ``on_outage``, which is told once, it waits up to ``patience`` for a failing store.
        """
        use_language(request.user.language)
        request = replace(request, text=unquoted(request.text))
        command = self.services.features.commands_by_name.get(request.command)
        name = command.name if command and command.place else "other"
        metrics.REQUESTS.labels(request.user.platform, name).inc()
        waiting = Patience(partial(_tell_of_outage, on_outage), patience) if on_outage else None
        work = partial(answer, self.services, request)
        with metrics.REQUEST_SECONDS.time():
            try:
                return await self.play.runner.run(request.user, request.id, work, waiting)
            except Exception as error:
                return apology(self.services, request, error)

    async def suggest(self, request: Request, option: Option) -> Suggestions:
        """Values to offer for a field that is being filled in."""

        async def work(tx: PlayerTransaction) -> Suggestions:
            context = context_for(self.services, request, tx)
            return await option.suggest(context) if option.suggest else []

        try:
            return await self.play.runner.read(request.user, work)
        except RefusedError:
            return []


def _tell_of_outage(tell: Tell) -> None:
    tell(Reply(notice=_("My storage is down. I will carry this out as soon as it is back.")))
