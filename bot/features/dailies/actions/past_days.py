"""The calendar of past dailies, which can be played again unranked."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from functools import partial

from bot.contests.contest import DAY_GRACE, Contest, load_contest
from bot.contests.groups import Group
from bot.contests.standings import standings_of
from bot.core.actions import Action, Origin, SlowAction
from bot.core.joining import past_deal
from bot.core.outcomes import PastDeal
from bot.core.refusals import Reason, RefusedError
from bot.core.searches import Search
from bot.core.transaction import PlayerTransaction
from bot.features.dailies.actions.today import chosen_group, group_id_of
from bot.features.dailies.rules.games import daily_game, daily_grade
from bot.features.dailies.rules.opening import create_past_daily, daily_id
from bot.players.known_deals import has_won
from bot.support.days import day_after
from engine.lines import Proof
from engine.variants import VARIANTS, Variant

WEEKS_BACK = 12
"""A closed contest is kept a little longer than this."""


class DayMark(StrEnum):
    WON = auto()
    PLAYED = auto()
    WON_LATER = auto()
    MISSED = auto()


@dataclass(frozen=True, slots=True)
class PastDay:
    day: str
    variant: Variant
    suits: int
    mark: DayMark


@dataclass(frozen=True, slots=True)
class Calendar:
    group_id: str
    days: tuple[PastDay, ...]
    """Up to seven, oldest first."""
    has_earlier: bool


@dataclass(frozen=True)
class ListDays(Action[Calendar]):
    origin: Origin
    group_id: str = ""
    weeks_back: int = 0


@dataclass(frozen=True)
class FindPastDaily(SlowAction[PastDeal]):
    origin: Origin
    day: str
    group_id: str = ""


async def list_days(tx: PlayerTransaction, action: ListDays) -> Calendar:
    group = await chosen_group(tx, action.origin, action.group_id)
    weeks_back = min(max(action.weeks_back, 0), WEEKS_BACK - 1)
    last = day_after(_last_closed_day(tx, group), -7 * weeks_back)
    days = [await _past_day(tx, group, day_after(last, -back)) for back in range(6, -1, -1)]
    return Calendar(group_id_of(group), tuple(days), has_earlier=weeks_back < WEEKS_BACK - 1)


async def find_past_daily(
    tx: PlayerTransaction, action: FindPastDaily
) -> PastDeal | Search[PastDeal]:
    group = await chosen_group(tx, action.origin, action.group_id)
    last = _last_closed_day(tx, group)
    try:
        day = date.fromisoformat(action.day).isoformat()
    except ValueError:
        raise RefusedError(Reason.NO_SUCH_DAY) from None
    if not day_after(last, -7 * WEEKS_BACK) < day <= last:
        raise RefusedError(Reason.NO_SUCH_DAY)

    async def create(tx: PlayerTransaction, deal: Proof) -> PastDeal:
        return _revealed(await create_past_daily(tx.services, group, day, deal))

    if daily := await load_contest(tx.store, daily_id(group.key, day)):
        return _revealed(daily)
    prove = partial(tx.services.deals.ranked, *daily_game(group, day), daily_grade(group, day))
    return Search(prove, create)


def _revealed(daily: Contest) -> PastDeal:
    if not daily.is_revealed:
        raise RefusedError(Reason.SECRET)
    return past_deal(daily)


def _last_closed_day(tx: PlayerTransaction, group: Group) -> str:
    return day_after(group.today(tx.now - DAY_GRACE), -1)


async def _past_day(tx: PlayerTransaction, group: Group, day: str) -> PastDay:
    store = tx.store
    daily = await load_contest(store, daily_id(group.key, day))
    if daily is None:
        return PastDay(day, *daily_game(group, day), DayMark.MISSED)
    row = await standings_of(store, daily).row_of(tx.actor.key)
    mark = DayMark.PLAYED if row and row.entry.is_placed else DayMark.MISSED
    if row and row.entry.has_won:
        mark = DayMark.WON
    elif await has_won(tx.records, daily.new_game()):
        mark = DayMark.WON_LATER
    return PastDay(day, VARIANTS[daily.terms.variant], daily.terms.suits, mark)
