"""The page's requests to find, join and leave a contest, and for its standings and best game."""

import asyncio
from functools import partial
from typing import Annotated

from msgspec import Meta

from bot.core.actions import Join, Leave
from bot.core.contest_reads import read_contest, read_standings, read_tournaments
from bot.core.groups import their_groups
from bot.core.refusals import Reason, RefusedError
from bot.core.values import ContestDetails, ContestSummary, Entry, Row, State
from bot.features.ranked.actions import best_game
from bot.features.ranked.page.live import follow_contests
from bot.page.feature import PageFeature
from bot.page.frames import Answer, Identifier, JsonPart, PageRequest
from bot.page.plans import PlayedGameJson, played_game_json
from bot.page.session import PageSession, or_raise
from bot.wording.contests import rating_text, result_text, rows_with_distinct_names, status_text
from bot.wording.languages import N_, _

_PAGE_LENGTH = 20


class StandingRowJson(JsonPart):
    place: int
    name: str
    result: str
    rating: str
    is_own: bool


class StandingsJson(JsonPart):
    title: str
    status: str
    """It may hold ``{time}``, for the page to give ``at`` in the player's own zone."""
    at: float
    conditions: str
    page: int
    pages: int
    rows: list[StandingRowJson]


class StandingsAnswer(Answer):
    standings: StandingsJson


class StandingsRequest(PageRequest):
    answer_type = StandingsAnswer

    game: Identifier
    page: Annotated[int, Meta(ge=1, le=10**6)] = 1


class GroupContestJson(JsonPart):
    id: str
    title: str
    group: str
    status: str
    at: float
    """As in `StandingsJson`."""


class ContestsAnswer(Answer):
    contests: list[GroupContestJson]


class ContestsRequest(PageRequest):
    """Ask which tournaments are on in their groups."""

    answer_type = ContestsAnswer


class JoinRequest(PageRequest):
    contest: Identifier


class LeaveRequest(PageRequest):
    """Leave the lobby that they are in."""


class BestGameAnswer(Answer):
    title: str
    played: PlayedGameJson


class BestGameRequest(PageRequest):
    answer_type = BestGameAnswer
    game: Identifier


def _status(contest: ContestDetails) -> tuple[str, float]:
    at = contest.starts if contest.state is State.LOBBY else contest.ends
    return status_text(contest, lambda _at: "{time}"), at


async def _contests(session: PageSession, _request: ContestsRequest) -> Answer:
    listed = {}
    for group in await session.read(their_groups):
        for contest in await read_tournaments(session.play.services, group):
            title, (status, at) = session.services.wording.contest_title(contest), _status(contest)
            listed[contest.id] = GroupContestJson(
                id=contest.id, title=title, group=group.title, status=status, at=at
            )
    return ContestsAnswer(contests=list(listed.values()))


async def _join(session: PageSession, request: JoinRequest) -> Answer:
    return await session.act_and_show(request, Join(session.origin, request.contest or "none"))


async def _leave(session: PageSession, request: LeaveRequest) -> Answer:
    await session.act(request, Leave(session.origin))
    session.wait_in("")
    return Answer()


async def _best_game(session: PageSession, request: BestGameRequest) -> Answer:
    best = await session.read(partial(best_game, contest_id=request.game))
    if best is None:
        raise RefusedError(Reason.NO_LONGER_KEPT)
    name, game = best
    played = await asyncio.to_thread(played_game_json, game)
    return BestGameAnswer(title=_("The best game, by {name}").format(name=name), played=played)


async def _standings(session: PageSession, request: StandingsRequest) -> Answer:
    core, wording, key = session.play.services, session.services.wording, session.user.key
    game = or_raise(await session.play.look(session.user, request.game))
    contest = await read_contest(core, game.id) if game.contest else None
    if contest is None:
        raise RefusedError(Reason.NO_TOURNAMENT)
    page = await read_standings(core, contest, _PAGE_LENGTH, request.page, key)
    listed = rows_with_distinct_names(page.rows_with_own)
    status, at = _status(contest)
    standings = StandingsJson(
        title=wording.contest_title(contest),
        status=status,
        at=at,
        conditions="" if contest.is_revealed else wording.conditions(contest),
        page=page.number,
        pages=page.last_number,
        rows=[_row_json(contest, row, is_own=row.key == key) for row in listed],
    )
    return StandingsAnswer(standings=standings)


def _row_json(contest: ContestSummary, row: Row[Entry], *, is_own: bool) -> StandingRowJson:
    entry = row.entry
    result = result_text(contest, entry)
    rating = rating_text(entry.rating, entry.rating_change) if entry.rating else ""
    return StandingRowJson(
        place=row.place, name=entry.name, result=result, rating=rating, is_own=is_own
    )


PAGE = PageFeature(
    requests={
        ContestsRequest: _contests,
        JoinRequest: _join,
        LeaveRequest: _leave,
        StandingsRequest: _standings,
        BestGameRequest: _best_game,
    },
    while_showing=(follow_contests,),
    phrases={
        "against": N_("Against {name}."),
        "bestGame": N_("Beside the winner's game"),
        "endsIn": N_("{time} left"),
        "leave": N_("Leave"),
        "lobby": N_("Lobby"),
        "placeOf": N_("Place {place} of {count}."),
        "standings": N_("Standings"),
        "startsIn": N_("Starts in {time}"),
    },
)
