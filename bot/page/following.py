"""Keeping a page up to date with what is played elsewhere."""

import asyncio
import contextlib
import random
from collections.abc import Callable

from bot.core.service import GameService
from bot.page.session import PageSession
from bot.players.changes import Change, Changes

_RECHECK_SECONDS = 60
"""How often to look unprompted: an announcement may be lost, and none says a pass expired."""
_POLL_SECONDS = 0.5
"""How often to look under SQLite, where another process's moves are not announced."""


async def next_change(
    play: GameService,
    changes: Changes,
    is_known: Callable[[Change], bool] = lambda _change: False,
    until: float | None = None,
) -> None:
    """Wait until there is cause to look at a game again, or for the time ``until``."""
    is_announced = play.services.announcements.reach_other_processes
    # After a restart all pages come at once, and must not all look again at once.
    pause = _RECHECK_SECONDS * random.uniform(0.5, 1.5) if is_announced else _POLL_SECONDS
    if until is not None:
        pause = min(pause, max(_POLL_SECONDS, until - play.services.clock()))
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(pause):
            while is_known(await anext(changes)):
                pass
    changes.skip_backlog()


async def follow(session: PageSession, changes: Changes) -> None:
    """Send the page its table whenever one of these changes, or a turn's passing, alters it."""
    while True:
        company = session.shown.company
        turn_ends = company.turn_ends if company else None
        await next_change(session.play, changes, session.is_own, turn_ends)
        await session.refresh()


async def follow_visits(session: PageSession) -> None:
    """Run what the features do for another owner's game, for as long as the page shows it."""
    while True:
        session.has_changed_visit.clear()
        visits = session.services.features.while_visiting if session.shown.owner else ()
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(visit(session)) for visit in visits]
            await session.has_changed_visit.wait()
            for task in tasks:
                task.cancel()
