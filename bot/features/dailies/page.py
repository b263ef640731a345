"""The page's requests for today's dailies and past ones."""

from bot.core.groups import daily_streak
from bot.features.casual.page import start_deal
from bot.features.dailies.actions import DayMark, FindPastDaily, ListDailies, ListDays, PlayDaily
from bot.features.dailies.text import daily_name, past_day_text
from bot.page.feature import PageFeature
from bot.page.frames import Answer, Identifier, JsonPart, PageRequest, SmallNumber
from bot.page.session import PageSession
from bot.wording.languages import N_
from bot.wording.names import game_title


class DailyRowJson(JsonPart):
    group: str
    title: str
    game: str
    """The name of the variant and its suits."""
    has_begun: bool


class DailiesAnswer(Answer):
    dailies: list[DailyRowJson]
    streak: int
    week: list[tuple[str, DayMark]]
    """The last days of the first daily, oldest first."""


class DailiesRequest(PageRequest):
    answer_type = DailiesAnswer


class DailyRequest(PageRequest):
    group: Identifier = ""


class CalendarJson(JsonPart):
    group: str
    has_earlier: bool
    days: list[tuple[str, str]]
    """The date and the label of each day."""


class CalendarAnswer(Answer):
    calendar: CalendarJson


class CalendarRequest(PageRequest):
    answer_type = CalendarAnswer

    group: Identifier = ""
    weeks_back: SmallNumber = 0


class PastDailyRequest(PageRequest):
    day: Identifier
    group: Identifier = ""
    drop: bool = False


async def _dailies(session: PageSession, request: DailiesRequest) -> Answer:
    dailies = [
        DailyRowJson(
            group=choice.group_id,
            title=daily_name(choice),
            game=game_title(choice.variant, choice.suits),
            has_begun=choice.has_begun,
        )
        for choice in await session.act(request, ListDailies())
    ]
    days = (await session.act(request, ListDays(session.origin, dailies[0].group), "week")).days
    week = sorted((past.day, past.mark) for past in days)
    return DailiesAnswer(dailies=dailies, streak=await session.read(daily_streak), week=week)


async def _daily(session: PageSession, request: DailyRequest) -> Answer:
    return await session.act_and_show(request, PlayDaily(session.origin, request.group))


async def _calendar(session: PageSession, request: CalendarRequest) -> Answer:
    week = await session.act(request, ListDays(session.origin, request.group, request.weeks_back))
    days = [(past.day, past_day_text(past)) for past in week.days]
    calendar = CalendarJson(group=week.group_id, has_earlier=week.has_earlier, days=days)
    return CalendarAnswer(calendar=calendar)


async def _past_daily(session: PageSession, request: PastDailyRequest) -> Answer:
    deal = await session.act(request, FindPastDaily(session.origin, request.day, request.group))
    return await start_deal(session, request, deal, drop=request.drop)


PAGE = PageFeature(
    requests={
        DailiesRequest: _dailies,
        DailyRequest: _daily,
        CalendarRequest: _calendar,
        PastDailyRequest: _past_daily,
    },
    phrases={
        "daily": N_("Today's daily"),
        "dailyWarning": N_("One deal for everyone, and one attempt."),
        "dailyStreak": N_("Days in a row: {count}"),
        "pastDays": N_("Past days"),
        "pastDaysNote": N_("Past dailies. Playing one now changes no rating or streak."),
    },
)
