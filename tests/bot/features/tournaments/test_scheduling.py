"""Start times, more time, and weekly repeats."""

from bot.play import ConfigureDaily, ExtendTournament, InLobby, Join, Kind, Reason, StartTournament
from tests.support.acting import ADMIN, HOUR, MEMBER, start_tournament, terms
from tests.support.contests import DAY, moment


async def test_a_planned_one_takes_entries_and_leaves_the_group_free_until_it_starts(
    play, ann, bob, clock
):
    planned = (await ann.do(StartTournament(MEMBER, terms(), starts_at=clock.now + DAY))).contest
    assert isinstance(await bob.do(Join(MEMBER)), InLobby)
    assert await play.games(bob.user) == []
    assert (await start_tournament(bob, race=True)).kind is Kind.RACE
    await clock.advance(DAY)
    entered = await bob.do(Join(MEMBER))
    assert (entered.game.id, entered.is_new) == (planned.id, True)


async def test_its_starter_can_give_it_more_time_up_to_14_days(ann, bob, clock):
    contest = await start_tournament(ann, [bob])
    assert await bob.refused(ExtendTournament(MEMBER, HOUR)) is Reason.NOT_ORGANISER
    assert await ann.refused(ExtendTournament(MEMBER, 14 * DAY)) is Reason.TOO_LONG
    assert (await ann.do(ExtendTournament(MEMBER, HOUR))).contest.ends == contest.ends + HOUR
    await clock.advance(1.5 * HOUR)
    assert (await bob.deal()).view.moves == 1


async def test_a_weekly_keeps_its_hour_when_the_clocks_change_and_stops_when_unplayed(ann, clock):
    zone, days = "Europe/Berlin", ("03-20", "03-27", "04-03", "04-10", "04-17")
    *held, not_held = (moment(f"2027-{day}T20:00", zone) for day in days)
    clock.now = moment("2027-03-18T12:00")
    await ann.do(ConfigureDaily(ADMIN, zone=zone))
    await ann.do(StartTournament(ADMIN, terms(2 * HOUR), starts_at=held[0], is_weekly=True))
    for starts in held:
        await clock.advance(starts - HOUR - clock.now)
        contest = (await ann.do(Join(MEMBER))).contest
        assert (contest.starts, contest.is_weekly) == (starts, True)
        await clock.advance(HOUR)
        await clock.advance(DAY)
    await clock.advance(not_held - HOUR - clock.now)
    assert await ann.refused(Join(MEMBER)) is Reason.NO_TOURNAMENT
