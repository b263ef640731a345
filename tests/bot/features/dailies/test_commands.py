"""What /daily says and posts. It is Friday 15 January 2027, 08:00 UTC."""

import re

import pytest

from bot.play import Reason
from tests.support.acting import HOUR
from tests.support.contests import DAY, advance_to, club, places, win


async def test_a_dailys_end_and_the_next_days_start_say_how_it_went(chat, known_deal):
    group, ann, bob = club(chat, "Ann", "Bob")
    await ann.say("/daily 09:00", group)
    for person in (ann, bob):
        await person.say("/daily", group)
    await win(ann)
    end, par = (await win(bob, detour=True)).text, (await bob.look()).placing.par
    assert "Place 2 of 2 so far.\nJust ahead: Ann – won, 124 moves" in end
    assert f"You made 126 moves; par is {par} ({126 - par:+})" in end
    assert "Your streak: 1 day" in end
    await bob.say("/new")
    assert "You won" in (await bob.say("/daily", group)).text
    await advance_to(chat, "2027-01-16T09:00")
    post = (await chat.posts(group))[-1].text
    assert post.startswith("Yesterday\n🥇 1) Ann – won")
    assert "Daily 2027-01-16" in post
    assert re.search(
        r"Yesterday: place 2. Rating \d+ \(-\d+\)", (await bob.say("/daily", group)).text
    )
    assert "Daily streak: 1 (best 1)" in (await bob.say("/stats")).text
    await chat.advance(DAY)
    assert "Daily streak: 0 (best 1)" in (await bob.say("/stats")).text


async def test_a_win_after_the_groups_midnight_is_added_to_the_next_days_post(chat, known_deal):
    group, ann, bob = club(chat, "Ann", "Bob")
    await ann.say("/daily Asia/Tokyo", group)
    for person, wait in ((ann, 6.9 * HOUR), (bob, 0.2 * HOUR)):
        await chat.advance(wait)
        await person.say("/daily", group)
    await win(ann)
    await chat.advance(2 * HOUR)
    post = (await chat.posts(group))[-1].text
    assert post.startswith("Yesterday\n🥇 1) Ann – won")
    assert "Daily 2027-01-16" in post


async def test_standings_in_a_group_mean_its_tournament_unless_the_daily_is_named(chat):
    group, ann, bob = club(chat, "Ann", "Bob")
    await ann.say("/tournament start", group)
    for person in (ann, bob):
        await person.say("/daily", group)
    assert places((await ann.say("/standings", group)).text) == []
    assert places((await ann.say("/standings daily", group)).text) == ["1 Ann", "1 Bob"]


async def test_a_daily_that_is_played_early_is_still_posted_at_its_hour(chat):
    group, ann = club(chat, "Ann")
    await ann.say("/daily 09:00", group)
    await ann.say("/daily", group)

    async def dailies():
        return [post for post in await chat.posts(group) if post.text.startswith("🏆")]

    await chat.advance(HOUR - 1)
    assert not await dailies()
    await chat.advance(1)
    assert len(await dailies()) == 1


async def test_a_daily_can_be_joined_until_the_end_that_its_post_gives(chat):
    group, ann, bob, cy = club(chat, "Ann", "Bob", "Cy")
    await ann.say("/daily", group)
    await chat.advance(17 * HOUR)
    post = (await chat.posts(group))[-1]
    assert "Ends Sat, Jan 16, 02:00" in post.text
    await bob.tap(post, "Play")
    await cy.say("/join", group)
    assert [(await person.look()).contest.day for person in (bob, cy)] == ["2027-01-15"] * 2


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_week_that_climbs_is_chosen_by_a_button_or_a_word(chat, by_button):
    group, ann = club(chat, "Ann")
    if by_button:
        await ann.tap((await ann.say("/daily setup", group)).last, "A week that climbs")
    else:
        await ann.say("/daily climb", group)
    chat.now += 6 * DAY
    assert "Daily 2027-01-21 · Relaxed Spider, 2 suits" in (await ann.say("/daily", group)).text


async def test_missed_days_are_played_from_a_calendar(chat, known_deal):
    group, ann, bob = club(chat, "Ann", "Bob")
    await ann.say("/daily", group)
    await advance_to(chat, "2027-01-16T03:00")
    calendar = (await bob.say("/daily calendar", group)).last
    await bob.tap(calendar, "Fri 15")
    await win(bob)
    assert "Jan 15 · Spider, 1 suit · won later" in (await bob.say("/daily calendar", group)).text
    assert (await bob.tap(calendar, "Tue 12")).last.picture
    forged = calendar.buttons["Fri 15"].replace("01-15", "01-16")
    assert (await bob.tap_data(calendar, forged)).refuses(Reason.NO_SUCH_DAY)
