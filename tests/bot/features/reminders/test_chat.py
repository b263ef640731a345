"""Reminders on Telegram and on Discord."""

from tests.support.acting import HOUR
from tests.support.contests import advance_to, club, moment, win


async def reminders_to(world, person):
    return [
        seen
        for seen in await world.sent_to(person)
        if "Stop reminders" in seen.buttons and "Play" in seen.buttons
    ]


async def test_a_reminder_comes_only_if_asked_for_and_one_tap_stops_it(world, known_deal):
    group, ann, bob = club(world, "Ann", "Bob")
    for person in (ann, bob):
        await person.say("/daily", group)
        end = (await win(person)).last
    assert "19:00 (UTC)" in (await bob.tap(end, "Remind me")).text
    await advance_to(world, "2027-01-16T18:59")
    assert not await reminders_to(world, bob)
    await advance_to(world, "2027-01-16T21:00")
    (reminder,) = await reminders_to(world, bob)
    assert not await reminders_to(world, ann)
    assert "Daily 2027-01-16" in (await bob.tap(reminder, "Play")).text
    await win(bob)
    assert "Reminders are off" in (await bob.tap(reminder, "Stop reminders")).text
    await advance_to(world, "2027-01-17T21:00")
    assert not await reminders_to(world, bob)


async def test_reminders_stop_for_a_player_who_has_blocked_the_bot(world):
    group, ann, bob = club(world, "Ann", "Bob")
    await ann.say("/tournament start 9:00", group)
    for person in (ann, bob):
        await person.say("/settings remind 7pm")
        assert "I will remind you" in (await person.say("/join", group)).text
    bob.block_the_bot()
    await world.advance(HOUR)
    assert [len(await reminders_to(world, person)) for person in (ann, bob)] == [1, 0]
    assert [(await person.profile()).reminder_hour for person in (ann, bob)] == ["19:00", ""]


async def test_a_reminder_after_a_win_that_morning_says_when_the_new_daily_ends(world, known_deal):
    zone, ann = "America/Los_Angeles", world.person()
    world.now = moment("2027-01-15T09:05", zone)
    await ann.say("/settings remind 19:00 Los Angeles")
    await ann.say("/daily")
    await win(ann)
    await advance_to(world, "2027-01-15T19:01", zone)
    (reminder,) = await reminders_to(world, ann)
    ends = (
        f"<t:{moment('2027-01-16T18:00', zone):.0f}:f>" if world.env else "Sat, Jan 16, 18:00 PST"
    )
    assert f"A new daily is open, and ends {ends}." in reminder.text
