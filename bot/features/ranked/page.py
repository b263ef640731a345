"""The page's requests for the standings and the best game of a contest that the player is in."""

import asyncio
from functools import partial
from typing import Annotated

from msgspec import Meta

from bot.core.contest_reads import read_contest, read_standings
from bot.core.groups import read_group
from bot.core.refusals import Reason, RefusedError
from bot.core.values import ContestSummary, Entry, Row
from bot.features.ranked.actions import best_game
from bot.page.feature import PageFeature
from bot.page.frames import Answer, Identifier, JsonPart, PageRequest
from bot.page.plans import PlayedGameJson, played_game_json
from bot.page.session import PageSession, or_raise
from bot.wording.contests import rating_text, result_text, rows_with_distinct_names, status_text
from bot.wording.languages import N_, _
from bot.wording.times import clock_for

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


class BestGameAnswer(Answer):
    title: str
    played: PlayedGameJson


class BestGameRequest(PageRequest):
    answer_type = BestGameAnswer
    game: Identifier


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
    group_key = next((row.entry.group for row in listed if row.key == key), contest.home)
    group = await read_group(core, group_key)
    standings = StandingsJson(
        title=wording.contest_title(contest),
        status=status_text(contest, clock_for("browser", group.zone)),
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
    requests={StandingsRequest: _standings, BestGameRequest: _best_game},
    phrases={"bestGame": N_("Beside the winner's game"), "standings": N_("Standings")},
)
