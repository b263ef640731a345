"""Keeping a page up to date with what is played elsewhere."""

import asyncio
import contextlib
import random
from collections.abc import Callable

from bot.core.failures import failures_as_refusals
from bot.core.refusals import RefusedError
from bot.core.service import GameService
from bot.core.snapshots import Snapshot
from bot.page.session import PageSession
from bot.players.changes import Change, Changes
from bot.wording.languages import _

_RECHECK_SECONDS = 60
"""How often to look unprompted: an announcement may be lost, and none says a pass expired."""
_POLL_SECONDS = 0.5
"""How often to look under SQLite, where another process's moves are not announced."""


async def next_change(
    play: GameService,
    changes: Changes,
    is_known: Callable[[Change], bool] = lambda _change: False,
    until: float | None = None,
) -> list[Change]:
    """Wait until there is cause to look again, or for the time ``until``. Returns the causes."""
    is_announced = play.services.announcements.reach_other_processes
    # After a restart all pages come at once, and must not all look again at once.
    pause = _RECHECK_SECONDS * random.uniform(0.5, 1.5) if is_announced else _POLL_SECONDS
    if until is not None:
        pause = min(pause, max(_POLL_SECONDS, until - play.services.clock()))
    heard = []
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(pause):
            while is_known(change := await anext(changes)):
                pass
            heard.append(change)
    return heard + [change for change in await changes.backlog() if not is_known(change)]


async def follow(session: PageSession, changes: Changes) -> None:
    """Send the page its table whenever one of these changes, or a turn's passing, alters it."""
    while True:
        company = session.shown.company
        turn_ends = company.turn_ends if company else None
        await next_change(session.play, changes, session.is_own, turn_ends)
        await session.refresh()


async def follow_player(session: PageSession, changes: Changes) -> None:
    """Tell the page of all that happens to its player elsewhere."""
    while True:
        heard = await next_change(session.play, changes, session.is_own)
        await session.refresh()
        with contextlib.suppress(RefusedError), failures_as_refusals():
            await session.refresh_settings()
            for change in heard:
                await _tell_of(session, change)


async def _tell_of(session: PageSession, change: Change) -> None:
    if change.news and (tell := session.services.features.on_news.get(change.news[0])):
        await tell(session, *change.news[1:])
    elif change.game_id and change.game_id not in (session.shown.id, *session.offered):
        game = await session.play.look(session.user, change.game_id)
        if isinstance(game, Snapshot) and not game.is_over:
            title = session.services.wording.describe(game).title
            session.offer(
                _("You have begun another game: {game}").format(game=title), "open", game.id
            )


async def follow_shown(session: PageSession) -> None:
    """Run what the features do for the game that the page shows, and for its player's lobby."""
    while True:
        session.has_turned_elsewhere.clear()
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(run(session)) for run in session.services.features.while_showing
            ]
            await session.has_turned_elsewhere.wait()
            for task in tasks:
                task.cancel()
