"""Keeping a page told of its player's lobby, and of the contest whose game it shows."""

import asyncio
import contextlib
from functools import partial

from bot.core.contest_reads import read_contest, read_own_row, read_standings
from bot.core.failures import failures_as_refusals
from bot.core.refusals import RefusedError
from bot.core.service import GameService
from bot.core.values import ContestDetails, Kind, State
from bot.page.following import next_change
from bot.page.frames import ContestJson, ContestNews, EntrantJson
from bot.page.rooms import Room
from bot.page.session import PageSession
from bot.support.ids import short_id
from bot.wording.contests import rows_with_distinct_names
from bot.wording.languages import _, use_language
from engine.variants import VARIANTS

_MOST_LISTED = 20
_SHORTEST_PAUSE = 0.2
_PAGES_A_SECOND = 50
"""A crowded contest's pages are told less often, so that they leave time for the moves."""


async def follow_contests(session: PageSession) -> None:
    shown = session.shown
    ids = {session.lobby, shown.id if shown.contest and not shown.owner else ""} - {""}
    with contextlib.ExitStack() as rooms:
        for contest_id in ids:
            serve = partial(_serve, session.play, contest_id)
            rooms.enter_context(session.services.rooms.entered(f"t {contest_id}", session, serve))
        await _tell(session)
        await asyncio.Event().wait()


async def _serve(play: GameService, contest_id: str, room: Room) -> None:
    with play.watch_contest(contest_id) as changes:
        while True:
            await next_change(play, changes)
            for page in list(room.pages):
                await _tell(page)
            await asyncio.sleep(max(_SHORTEST_PAUSE, len(room.pages) / _PAGES_A_SECOND))


async def _tell(session: PageSession) -> None:
    use_language(session.language)
    core, shown, news = session.play.services, session.shown, ContestNews()
    with contextlib.suppress(RefusedError), failures_as_refusals():
        entered = await read_contest(core, session.lobby) if session.lobby else None
        if entered and entered.state is State.LOBBY:
            news.lobby = await _contest_json(session, entered)
        elif entered and entered.is_on:
            await _offer_game(session, entered.playing_id)
        if shown.contest and not shown.owner and (contest := await read_contest(core, shown.id)):
            news.playing = await _contest_json(session, contest)
            if shown.is_over:  # Its ending gives their place, and how a rival did.
                await session.refresh()
        if news != session.contests and shown.id == session.shown.id:
            session.contests = news
            session.push(news)


async def _offer_game(session: PageSession, contest_id: str) -> None:
    contest = await read_contest(session.play.services, contest_id)
    if contest and contest.is_on and contest.kind is not Kind.KNOCKOUT:
        own = await read_own_row(session.play.services, contest, session.user.key)
        if own and not (own.entry.is_done or own.entry.is_placed):
            title = session.services.wording.contest_title(contest)
            session.offer(_("It has begun: {game}").format(game=title), "join", contest.id)


async def _contest_json(session: PageSession, contest: ContestDetails) -> ContestJson:
    key, variant = session.user.key, VARIANTS[contest.terms.variant]
    page = await read_standings(session.play.services, contest, _MOST_LISTED, reader_key=key)
    rows = rows_with_distinct_names(page.rows_with_own)
    rival = await _rival_in_round(session, contest)
    until = contest.starts if contest.state is State.LOBBY else contest.ends
    return ContestJson(
        id=contest.id,
        title=session.services.wording.contest_title(contest),
        until=until if contest.is_on else None,
        count=page.total,
        entrants=[
            EntrantJson(
                place=row.place,
                name=row.entry.name,
                share=row.entry.progress(variant),
                is_ready=row.entry.is_ready,
                is_own=row.key == key,
            )
            for row in rows
        ],
        is_race=contest.kind is Kind.RACE,
        rival=next((row.entry.name for row in rows if row.key == rival), ""),
        mark=short_id(contest.state, repr([row.entry for row in rows])),
    )


async def _rival_in_round(session: PageSession, contest: ContestDetails) -> str:
    """The key of whom they are drawn against, if this is a knockout's round."""
    knockout = await read_contest(session.play.services, contest.parent) if contest.parent else None
    for drawn in knockout.rounds if knockout else ():
        if drawn.contest == contest.id and session.user.key in drawn.players:
            return drawn.players[drawn.players.index(session.user.key) ^ 1]
    return ""
