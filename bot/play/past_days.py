"""The calendar of past dailies, which can be played again unranked."""

from datetime import date
from functools import partial

from bot.contests import dailies, standings
from bot.contests.contest import Contest, load_contest
from bot.contests.groups import Group, day_after
from bot.play.contest_actions import FindPastDaily, ListDays
from bot.play.dailies import chosen_group, group_id_of
from bot.play.joining import past_deal
from bot.play.outcomes import Calendar, DayMark, PastDay, PastDeal
from bot.play.refusals import Reason, RefusedError
from bot.play.searches import Search
from bot.play.seat import Seat
from bot.players import known_deals
from engine.lines import Proof
from engine.variants import VARIANTS

WEEKS_BACK = 12
"""A closed contest is kept a little longer than this."""


async def list_days(seat: Seat, action: ListDays) -> Calendar:
    group = await chosen_group(seat, action.origin, action.group_id)
    weeks_back = min(max(action.weeks_back, 0), WEEKS_BACK - 1)
    last = day_after(_last_closed_day(seat, group), -7 * weeks_back)
    days = [await _past_day(seat, group, day_after(last, -back)) for back in range(6, -1, -1)]
    return Calendar(group_id_of(group), tuple(days), has_earlier=weeks_back < WEEKS_BACK - 1)


async def find_past_daily(seat: Seat, action: FindPastDaily) -> PastDeal | Search[PastDeal]:
    group = await chosen_group(seat, action.origin, action.group_id)
    last = _last_closed_day(seat, group)
    try:
        day = date.fromisoformat(action.day).isoformat()
    except ValueError:
        raise RefusedError(Reason.NO_SUCH_DAY) from None
    if not day_after(last, -7 * WEEKS_BACK) < day <= last:
        raise RefusedError(Reason.NO_SUCH_DAY)

    async def make_up(seat: Seat, deal: Proof) -> PastDeal:
        return _revealed(await dailies.make_up_daily(seat.services, group, day, deal))

    if daily := await load_contest(seat.services.store, dailies.daily_id(group.key, day)):
        return _revealed(daily)
    prove = partial(seat.services.deals.ranked, *group.daily_game(day), group.daily_grade(day))
    return Search(prove, make_up)


def _revealed(daily: Contest) -> PastDeal:
    if not daily.is_revealed:
        raise RefusedError(Reason.SECRET)
    return past_deal(daily)


def _last_closed_day(seat: Seat, group: Group) -> str:
    return day_after(group.today(seat.now - dailies.DAILY_GRACE), -1)


async def _past_day(seat: Seat, group: Group, day: str) -> PastDay:
    store = seat.services.store
    daily = await load_contest(store, dailies.daily_id(group.key, day))
    if daily is None:
        return PastDay(day, *group.daily_game(day), DayMark.MISSED)
    row = await standings.row_of(store, daily, seat.user.key)
    mark = DayMark.PLAYED if row and row.entry.is_placed else DayMark.MISSED
    if row and row.entry.has_won:
        mark = DayMark.WON
    elif await known_deals.has_won(seat.records, daily.new_game()):
        mark = DayMark.WON_LATER
    return PastDay(day, VARIANTS[daily.terms.variant], daily.terms.suits, mark)
