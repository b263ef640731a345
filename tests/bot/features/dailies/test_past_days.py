"""Dailies that have closed. It is Friday 15 January, 08:00 UTC."""

import pytest

from bot.play import DayMark, FindPastDaily, FollowSharedLink, ListDays, NewGame, PlayDaily, Reason
from tests.support.acting import MEMBER, PRIVATE
from tests.support.contests import DAY, advance_to
from tests.support.tables import WINNING_SEED


def new_game_on(deal):
    return NewGame(deal.variant, deal.suits, deal.scoring, deal.seed)


async def test_a_day_is_in_the_calendar_only_once_it_has_closed(ann, bob, clock):
    await ann.do(PlayDaily(MEMBER))
    await advance_to(clock, "2027-01-16T01:00")
    assert (await bob.do(ListDays(MEMBER))).days[-1].day == "2027-01-14"
    await advance_to(clock, "2027-01-16T03:00")
    assert (await bob.do(ListDays(MEMBER))).days[-1].day == "2027-01-15"
    assert await bob.refused(FindPastDaily(MEMBER, "2027-01-16")) is Reason.NO_SUCH_DAY


async def test_a_missed_day_is_won_later_and_adds_no_streak(ann, bob, clock, known_deal):
    await ann.do(PlayDaily(MEMBER))
    await clock.advance(DAY)
    await bob.do(new_game_on(await bob.do(FindPastDaily(MEMBER, "2027-01-15"))))
    await bob.win()
    assert (await bob.statistics()).daily.best == 0
    assert (await bob.do(ListDays(MEMBER))).days[-1].mark is DayMark.WON_LATER


async def test_a_day_that_nobody_opened_gets_one_deal_for_all(ann, bob):
    deals = [await player.do(FindPastDaily(MEMBER, "2027-01-12")) for player in (ann, bob)]
    assert deals[0] == deals[1]


async def test_a_shared_link_gives_anyone_the_deal_once_the_daily_has_closed(
    ann, bob, clock, known_deal
):
    link = FollowSharedLink(PRIVATE, (await ann.do(PlayDaily(MEMBER))).game.id)
    assert await bob.refused(link) is Reason.NOT_MEMBER
    await clock.advance(DAY)
    assert (await bob.do(link)).seed == WINNING_SEED


@pytest.mark.usefixtures("any_move_is_rated")
async def test_the_next_daily_begins_with_yesterdays_place_and_rating(ann, bob, clock):
    for player, deals in ((ann, 1), (bob, 2)):
        await player.do(PlayDaily(MEMBER))
        await player.deal(deals)
    await clock.advance(DAY)
    yesterday = (await bob.do(PlayDaily(MEMBER))).yesterday
    assert yesterday.place == 2
    assert yesterday.entry.rating == 1000 + yesterday.entry.rating_change < 1000


async def test_only_a_day_that_had_a_daily_can_be_missed(ann, bob, clock):
    await bob.do(PlayDaily(MEMBER))
    await bob.do(FindPastDaily(MEMBER, "2027-01-13"))
    await clock.advance(DAY)
    marks = [past.mark for past in (await ann.do(ListDays(MEMBER))).days]
    assert marks == [DayMark.NO_DAILY] * 6 + [DayMark.MISSED]
