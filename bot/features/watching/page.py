"""Watching on the page. A process reads a game once for all its watchers, a few times a second."""

import asyncio
import secrets
from functools import partial
from typing import Literal

from bot.core.links import TableTarget
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.service import GameService
from bot.core.snapshots import GameRef, Snapshot
from bot.features.watching import actions
from bot.features.watching.actions import Watch
from bot.features.watching.records import WATCH_SECONDS
from bot.features.watching.text import audience_text, ending_text, watching_title
from bot.page.feature import PageFeature
from bot.page.following import next_change
from bot.page.frames import Answer, Identifier, JsonPart, PageRequest, TableJson
from bot.page.rooms import Room
from bot.page.session import PageSession, Visit, or_raise
from bot.wording.languages import N_, use_language

_PAUSE_SECONDS = 0.25
_PAGES_AT_ONCE = 10
"""After sending to this many pages, players' requests get their turn."""


class WatchingJson(JsonPart):
    games: list[tuple[str, str]]
    """The id of each game that they may watch, and its player's name."""
    audience: str
    """Who watches their own casual game, in words. Empty if they have no such game."""
    is_open: bool
    link: str


class WatchersAnswer(Answer):
    watching: WatchingJson


class WatchersRequest(PageRequest):
    """Ask whom they can watch and who watches them, after any change to the latter."""

    answer_type = WatchersAnswer

    change: Literal["", "link", "close"] = ""


class WatchRequest(PageRequest):
    game: Identifier = ""
    """One of `WatchingJson.games`. With neither this nor a code, they stop watching."""
    code: Identifier = ""
    """From a player's link."""
    is_sure: bool = False


async def _watchers(session: PageSession, request: WatchersRequest) -> Answer:
    games = await session.act(request, actions.ListWatchable(session.origin))
    part = WatchingJson(games=[(g.id, g.name) for g in games], audience="", is_open=False, link="")
    if (await session.profile()).casual_game:
        change = actions.ChangeAudience({"link": True, "close": False}.get(request.change))
        audience = await session.act(request, change, "own")
        part.audience, part.is_open = audience_text(audience), audience.is_open
        if audience.payload:
            part.link = session.services.chats.link(session.user.platform, audience.payload)
    return WatchersAnswer(watching=part)


async def _watch(session: PageSession, request: WatchRequest) -> Answer:
    if not (request.game or request.code):
        await session.act(request, actions.StopWatching())
        return session.switch_to(await session.own_game())
    action = Watch(session.origin, request.game, request.code, is_sure=request.is_sure)
    return session.switch_to(await _look(session, await session.act(request, action)))


async def _look(session: PageSession, watching: actions.Watching) -> Snapshot:
    game = await session.play.look(session.user, watching.ref.id, watching.ref.owner)
    if isinstance(game, Refusal) and game.reason is Reason.NO_GAME:
        raise RefusedError(Reason.CANNOT_WATCH)
    session.visit = Visit(TableTarget(is_watching=True), watching.name)
    return or_raise(game)


async def _go_on(session: PageSession) -> actions.Watching | Refusal:
    return await session.play.act(session.user, secrets.token_hex(8), None, Watch(session.origin))


async def _open(session: PageSession, target: TableTarget) -> Snapshot | None:
    return await _look(session, or_raise(await _go_on(session))) if target.is_watching else None


async def _keep_watching(session: PageSession) -> None:
    ref = session.shown.ref
    if ref.owner and not ref.owner.is_group:
        serve = partial(_serve, session.play, ref)
        with session.services.rooms.entered(f"{ref.owner.key} {ref.id}", session, serve):
            while True:
                await session.refresh()
                await asyncio.sleep(WATCH_SECONDS / 3)
                await _go_on(session)


async def _serve(play: GameService, ref: GameRef, room: Room) -> None:
    """Every watcher may see the same, so one looks for all. If that one may not, each looks."""
    assert ref.owner
    with play.watch(ref.owner) as changes:
        while True:
            await next_change(play, changes)
            pages = list(room.pages)
            game = await play.look(pages[0].user, ref.id, ref.owner)
            if isinstance(game, Refusal):
                await asyncio.gather(*(page.refresh() for page in pages), return_exceptions=True)
            else:
                await _push_to(pages, game)
            await asyncio.sleep(_PAUSE_SECONDS)


async def _push_to(pages: list[PageSession], game: Snapshot) -> None:
    tables: dict[str, TableJson] = {}
    for count, page in enumerate(pages, 1):
        if (page.shown.owner, page.shown.id) == (game.owner, game.id):
            if page.language not in tables:
                use_language(page.language)
                tables[page.language] = page.table(game)
            page.push_if_changed(game, tables[page.language])
        if count % _PAGES_AT_ONCE == 0:
            await asyncio.sleep(0.001)


def _make_read_only(session: PageSession, game: Snapshot, table: TableJson) -> None:
    if game.owner and not game.owner.is_group:
        table.title = watching_title(session.visit.name, table.title)
        table.is_watched, table.is_casual, table.is_stuck, table.to_beat = True, False, False, ""
        table.counts, table.why_uncounted = True, ""
        if ending := table.ending:
            ending.headline, ending.lines = ending_text(session.visit.name, game), []
            ending.rivalry, ending.can_share, ending.is_daily = "", False, False


PAGE = PageFeature(
    requests={WatchersRequest: _watchers, WatchRequest: _watch},
    opens=(_open,),
    while_showing=(_keep_watching,),
    on_visited_table=(_make_read_only,),
    phrases={
        "closeWatching": N_("Stop the watching"),
        "stoppedWatching": N_("You have stopped watching."),
        "stopWatching": N_("Stop watching"),
        "watch": N_("Watch"),
        "watchLink": N_("Get a link"),
        "whoseGame": N_("Whose game?"),
    },
)
