"""Which deal a daily has, and which day it belongs to. It is Friday 15 January, 08:00 UTC."""

import asyncio
from unittest import mock

import pytest

from bot.features.account.actions import ChangeSettings
from bot.play import (
    ConfigureDaily,
    ListDailies,
    ListDays,
    NewGame,
    PlayDaily,
    Reason,
    Restart,
    State,
)
from engine.coaching import Grade
from engine.search.grading import grade
from engine.variants import RELAXED, SPIDER, VARIANTS, WISP
from tests.support.acting import (
    ADMIN,
    CLUB,
    HOUR,
    MEMBER,
    OTHER_MEMBER,
    PRIVATE,
    entry_of,
    ranking,
    start_tournament,
    state_of,
)
from tests.support.contests import DAY
from tests.support.internals import is_proving_a_deal
from tests.support.leaderboards import rated_places
from tests.support.waiting import until
from tests.support.workers import before_each_search


@pytest.mark.usefixtures("any_move_is_rated")
async def test_each_group_has_its_own_deal_and_the_world_shares_one(play, ann, bob, cy, clock):
    tournament = await start_tournament(ann)
    seeds = []
    for player, origin in (
        (ann, MEMBER),
        (bob, MEMBER),
        (cy, OTHER_MEMBER),
        (ann, PRIVATE),
        (cy, PRIVATE),
    ):
        daily = (await player.do(PlayDaily(origin))).game.contest
        seeds.append((await player.game()).seed)
    assert [seeds.index(seed) for seed in seeds] == [0, 0, 2, 3, 3]
    assert await state_of(play, tournament) is State.RUNNING
    await cy.deal()
    for player in (ann, cy):
        await player.do(ChangeSettings(shows_name=True))
    assert await ranking(play, daily) == ["1 Cy", "2 Ann"]
    await clock.advance(DAY)
    assert await rated_places(play, PRIVATE.chat) == ["1 Cy"]


async def test_a_daily_gives_one_attempt(ann, known_deal):
    await ann.do(PlayDaily(MEMBER))
    await ann.win()
    await ann.do(NewGame())
    again = await ann.do(PlayDaily(MEMBER))
    assert (again.is_new, again.view.won) == (False, True)
    assert await ann.refused(Restart()) is Reason.NO_RESTART


async def test_a_game_crossing_the_groups_midnight_belongs_to_the_day_it_began(
    play, ann, bob, clock, known_deal
):
    await ann.do(ConfigureDaily(ADMIN, zone="Asia/Tokyo"))
    await clock.advance(6.9 * HOUR)
    friday = (await ann.do(PlayDaily(MEMBER))).game.contest
    await clock.advance(0.2 * HOUR)
    saturday = (await bob.do(PlayDaily(MEMBER))).game.contest
    assert (friday.day, saturday.day) == ("2027-01-15", "2027-01-16")
    await ann.win()
    await clock.advance(2 * HOUR)
    assert await state_of(play, friday) is State.CLOSED
    assert (await entry_of(ann, friday)).has_won
    assert (await ann.statistics()).daily.day == friday.day


async def test_changing_the_zone_gives_no_second_deal(ann, clock):
    first = (await ann.do(PlayDaily(MEMBER))).game.id
    for zone, wait in (("Pacific/Kiritimati", 3 * HOUR), ("Pacific/Honolulu", 14 * HOUR)):
        await ann.do(ConfigureDaily(ADMIN, zone=zone))
        await clock.advance(wait)
        assert (await ann.do(PlayDaily(MEMBER))).game.id == first


async def test_only_an_admin_chooses_the_game(ann):
    assert await ann.refused(ConfigureDaily(MEMBER, WISP, 2)) is Reason.NOT_ADMIN
    await ann.do(ConfigureDaily(ADMIN, WISP, 2))
    view = (await ann.do(PlayDaily(MEMBER))).view
    assert (view.variant, view.suits) == (WISP, 2)


async def test_the_week_climbs_until_a_game_is_chosen(ann, clock):
    await ann.do(ConfigureDaily(ADMIN, climbs=True))
    games = []
    for _ in range(3):
        clock.now += 3 * DAY
        view = (await ann.do(PlayDaily(MEMBER))).view
        games.append((view.variant, view.suits))
    assert games == [(SPIDER, 1), (RELAXED, 2), (SPIDER, 4)]
    clock.now += 3 * DAY
    await ann.do(ConfigureDaily(ADMIN, WISP))
    view = (await ann.do(PlayDaily(MEMBER))).view
    assert (view.variant, view.suits) == (WISP, 1)


async def test_two_climbing_weeks_have_every_variant(ann):
    await ann.do(ConfigureDaily(ADMIN, climbs=True))
    weeks = [await ann.do(ListDays(MEMBER, weeks_back=back)) for back in range(2)]
    assert {day.variant for week in weeks for day in week.days} == set(VARIANTS.values())


async def test_the_climb_gives_saturday_a_hard_deal(ann, clock):
    await clock.advance(DAY)
    await ann.do(ConfigureDaily(ADMIN, climbs=True))
    assert (await ann.do(PlayDaily(MEMBER))).game.contest.day == "2027-01-16"
    opening = (await ann.game()).opening
    assert (opening.variant, opening.suits, grade(opening)) == (RELAXED, 4, Grade.HARD)


async def test_a_hundred_players_share_one_deal_and_the_next_is_proved_ahead(chat, monkeypatch):
    """The router answers a search in two halves, so all can ask before the first deal is ready."""
    proofs, deals = [], chat.router.play.services.deals
    monkeypatch.setattr(deals, "ranked_for", mock.Mock(wraps=deals.ranked_for))

    async def note_proof(task):
        if is_proving_a_deal(task):
            proofs.append(task)
            await until(lambda: deals.ranked_for.call_count == 100)

    before_each_search(monkeypatch, note_proof)
    people = [chat.person() for _ in range(100)]
    waiting = [await chat.router.handle(person.request("/daily")) for person in people]
    replies = await asyncio.gather(*(reply.later() for reply in waiting))
    assert len({reply.board.view for reply in replies}) == len(proofs) == 1
    await chat.advance(0)
    assert len(proofs) == 2
    chat.now += DAY
    assert (await people[1].say("/daily")).last.board.view != replies[0].board.view
    assert len(proofs) == 2


async def test_in_private_a_member_is_offered_the_groups_daily_and_uses_nothing_up(
    play, roster, ann, bob, cy
):
    roster.admit(CLUB, ann.user)
    await start_tournament(ann, [ann])
    daily = (await bob.do(PlayDaily(MEMBER))).game
    ours, worldwide = await ann.do(ListDailies())
    assert (ours.title, ours.has_begun, worldwide.is_worldwide) == ("Card Club", False, True)
    entered = await ann.do(PlayDaily(PRIVATE, ours.group_id))
    assert (entered.game.id, entered.is_new) == (daily.id, True)
    assert await cy.refused(PlayDaily(PRIVATE, ours.group_id)) is Reason.NOT_MEMBER
