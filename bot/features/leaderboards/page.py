"""The page's request for the ratings or the season of a group, or of the world."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from bot.core.groups import is_member_of, read_group, their_groups
from bot.core.refusals import Reason, RefusedError
from bot.core.values import WORLD, Group
from bot.features.leaderboards import actions, records
from bot.page.feature import PageFeature
from bot.page.frames import Answer, Identifier, JsonPart, PageRequest
from bot.page.session import PageSession
from bot.wording.languages import N_, _
from bot.wording.people import distinct_names


class LeaderJson(JsonPart):
    place: int
    name: str
    points: int
    is_own: bool


class LeaderboardJson(JsonPart):
    groups: list[tuple[str, str]]
    """The id and the name of each that they can ask for. The world's id is empty."""
    rows: list[LeaderJson]
    page: int
    pages: int


class LeaderboardAnswer(Answer):
    leaderboard: LeaderboardJson


class LeaderboardRequest(PageRequest):
    answer_type = LeaderboardAnswer

    group: Identifier = ""
    period: Literal["week", "all", "season"] = "week"
    page: Annotated[int, Meta(ge=1, le=10**6)] = 1


async def _leaderboard(session: PageSession, request: LeaderboardRequest) -> Answer:
    groups = {group.chat().id: group for group in await session.read(their_groups)}
    group = (
        groups.get(request.group)
        if request.group
        else await read_group(session.play.services, WORLD)
    )
    if group is None or (
        request.group and not await session.read(partial(is_member_of, chat=group.chat()))
    ):
        raise RefusedError(Reason.NOT_MEMBER)
    board = await _read(session, group, request)
    board.groups += [(chat_id, own.title or _("Your group")) for chat_id, own in groups.items()]
    return LeaderboardAnswer(leaderboard=board)


async def _read(session: PageSession, group: Group, request: LeaderboardRequest) -> LeaderboardJson:
    today, number = group.today(session.play.services.clock()), request.page
    if request.period == "season":
        season = await session.read(
            lambda tx: actions.read_season(tx, group, records.month_of(today), number)
        )
        rows = [(r.key, r.place, r.entry.name, r.entry.points) for r in season.rows_with_own]
        number, last = season.number, season.last_number
    else:
        period = records.week_of(today) if request.period == "week" else records.ALL_TIME
        rated = await session.read(lambda tx: actions.read_ratings(tx, group, period, number))
        rows = [
            (r.key, r.place, r.entry.name, r.entry.skills[period].points)
            for r in rated.rows_with_own
        ]
        number, last = rated.number, rated.last_number
    names = distinct_names({key: name for key, _place, name, _points in rows})
    leaders = [
        LeaderJson(place=place, name=names[key], points=points, is_own=key == session.user.key)
        for key, place, _name, points in rows
    ]
    return LeaderboardJson(groups=[("", _("Worldwide"))], rows=leaders, page=number, pages=last)


PAGE = PageFeature(
    requests={LeaderboardRequest: _leaderboard},
    phrases={
        "allTime": N_("All time"),
        "leaderboard": N_("Leaderboards"),
        "noRatings": N_("No ranked contest has closed yet."),
        "season": N_("Season"),
        "thisWeek": N_("This week"),
        "whichTable": N_("Which table"),
        "whichGroup": N_("Your group"),
    },
)
