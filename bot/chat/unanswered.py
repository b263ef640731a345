"""Noting a command that waits for a search, so that it is answered even if the process dies."""

import contextlib
from dataclasses import dataclass

from bot.chat.context import Context
from bot.chat.requests import Request
from bot.chat.viewer import stamp_of
from bot.contests.contest import short_id
from bot.contests.schedule import queue_for
from bot.contests.services import Services
from bot.players.identity import Chat, User
from bot.players.keys import player_space
from bot.storage.base import StoreError, Write
from bot.storage.jobs import Job
from bot.storage.records import Record

GIVEN_UP_AFTER = 60
"""Seconds. A search that is still alive has waited and run for less than this."""
_KEPT_FOR = 24 * 3600


class Unanswered(Record):
    id: str
    user: User
    chat: Chat
    command: str
    text: str
    is_admin: bool | None
    stamp: str
    """The game that it was about, if any."""

    def request(self) -> Request:
        return Request(self.id, self.user, self.chat, self.command, self.text, None, self.is_admin)


@dataclass(frozen=True)
class AnswerAgain(Job):
    KIND = "answer"
    user_key: str
    record: str

    @property
    def queue(self) -> str:
        return queue_for(self.user_key)


def record_name(request_id: str) -> str:
    return f"unanswered:{short_id(request_id)}"


async def note_unanswered(context: Context, request: Request) -> None:
    """It is saved together with the first half of the command."""
    about = context.follow_up.search.about if context.follow_up else None
    record = Unanswered(
        id=request.id,
        user=request.user,
        chat=request.chat,
        command=request.command,
        text=request.text,
        is_admin=request.is_admin,
        stamp=stamp_of(about) if about else "",
    )
    name = record_name(request.id)
    context.seat.records.put(name, record, _KEPT_FOR)
    job = AnswerAgain(request.user.key, name)
    await context.services.jobs.add(job, context.now + GIVEN_UP_AFTER)


async def note_answered(services: Services, request: Request) -> None:
    name = record_name(request.id)
    with contextlib.suppress(StoreError):
        await services.store.commit(player_space(request.user.key), {}, [Write(name, None)])
        await services.jobs.drop(AnswerAgain(request.user.key, name))
