"""The jobs that a contest asks for. `bot.contests.handlers` says who does each."""

from bot.contests.records import Contest
from bot.jobs import ANYWHERE
from bot.services import Services

POLITE_PAUSE = 20
"""Seconds between edits of a standings message: 3 of the 20 a minute that Telegram allows."""


def queue_for(key: str) -> str:
    """The queue of those who can post to this group or player. A terminal reaches only its own."""
    platform = key.partition(":")[0]
    return key if platform == "terminal" else platform


async def tick_at(services: Services, contest_id: str, at: float) -> None:
    await services.jobs.schedule(ANYWHERE, f"tick {contest_id}", at)


async def refresh_posts(services: Services, contest: Contest, delay: float = POLITE_PAUSE) -> None:
    for venue in contest.venues:
        name = f"post {contest.id} {venue.group}"
        await services.jobs.schedule(queue_for(venue.group), name, services.clock() + delay)


async def gather_soon(services: Services, contest_id: str, user_key: str) -> None:
    """Asked for before a game's end is saved, in case the process dies before reporting it."""
    await services.jobs.schedule(ANYWHERE, f"gather {contest_id} {user_key}", services.clock() + 5)


async def send_board(services: Services, contest_id: str, user_key: str) -> None:
    name = f"board {contest_id} {user_key}"
    await services.jobs.schedule(queue_for(user_key), name, services.clock())


async def post_daily_at(services: Services, group_key: str, at: float) -> None:
    await services.jobs.schedule(queue_for(group_key), f"daily {group_key}", at)
