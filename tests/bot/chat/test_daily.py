"""The world's clock starts on Friday 15 January 2027 at 08:00 UTC."""

import re

from tests.support.contests import DAY, club, places, win

HOUR = 3600


async def test_a_daily_gives_one_try_a_share_line_and_streaks(world, known_deal):
    group, ann = club(world, "Ann")
    for day in (1, 2):
        await ann.say("/daily", group)
        share = (await win(ann)).text.splitlines()[-1]
        assert re.fullmatch(
            r"🕷 Daily 2027-01-1\d · Spider, 1 suit 🟩{8} \d+ moves \S+.*t_\w+", share
        )
        await ann.say("/new")
        assert "You won" in (await ann.say("/daily", group)).text
        assert "one attempt" in (await ann.say("/restart")).text
        assert f"Daily streak: {day}" in (await ann.say("/stats")).text
        await world.advance(DAY)
    assert "streak in days: 2" in (await ann.say("/leaderboard", group)).text
    await world.advance(DAY)
    assert "Daily streak: 0 (best 2)" in (await ann.say("/stats")).text
    assert "streak in days: 0" in (await ann.say("/leaderboard", group)).text


async def test_each_group_has_its_own_deal_beside_its_tournament_and_the_world_shares_one(both):
    (here, ann, bob), (there, cy) = club(both, "Ann", "Bob"), club(both, "Cy", platform="discord")
    await ann.say("/tournament start", here)
    seeds = []
    for person, group in ((ann, here), (bob, here), (cy, there), (ann, None), (cy, None)):
        await person.say("/daily" if group else "/daily world", group)
        seeds.append((await person.game()).seed)
    assert [seeds.index(seed) for seed in seeds] == [0, 0, 2, 3, 3]
    await cy.say("/deal")
    assert places((await ann.say("/standings")).text) == ["1 Cy", "2 Ann"]
    assert "Tournament" in (await ann.say("/standings", here)).text
    assert places((await ann.say("/standings daily", here)).text) == ["1 Ann", "1 Bob"]
    await both.advance(DAY)
    assert places((await ann.say("/leaderboard all")).text) == ["1 Cy"]


async def test_a_game_crossing_the_groups_midnight_belongs_to_the_day_it_began(world, known_deal):
    group, ann, bob = club(world, "Ann", "Bob")
    await ann.say("/daily Asia/Tokyo", group)
    await world.advance(6.9 * HOUR)
    assert "Daily 2027-01-15" in (await ann.say("/daily", group)).text
    await world.advance(0.2 * HOUR)
    assert "Daily 2027-01-16" in (await bob.say("/daily", group)).text
    await win(ann)
    await world.advance(2 * HOUR)
    closing = (await world.posts(group))[-1].text
    assert closing.startswith("Yesterday\n🥇 1) Ann – won")
    assert "Daily 2027-01-16" in closing


async def test_changing_the_zone_gives_no_second_deal(telegram):
    group, ann = club(telegram, "Ann")
    await ann.say("/daily", group)
    first = (await ann.saved()).id
    for zone, wait in (("Pacific/Kiritimati", 3 * HOUR), ("Pacific/Honolulu", 14 * HOUR)):
        await ann.say(f"/daily {zone}", group)
        await telegram.advance(wait)
        await ann.say("/daily", group)
        assert (await ann.saved()).id == first


async def test_an_admin_schedules_the_post_and_chooses_the_game(world):
    group, ann, bob = club(world, "Ann", "Bob")
    assert "admin" in (await bob.say("/daily wisp", group)).text
    assert "; try /daily" in (await ann.say("/daily 25:00", group)).text
    await ann.say("/daily 10:00 Europe/Berlin wisp 2", group)

    async def dailies():
        return [post for post in await world.posts(group) if post.text.startswith("🏆")]

    await world.advance(HOUR - 1)
    assert not await dailies()
    await world.advance(1)
    (post,) = await dailies()
    assert "Wisp, 2 suits" in (await bob.tap(post, "Play")).text
    await world.advance(DAY)
    await ann.say("/daily off", group)
    await world.advance(DAY)
    assert len(await dailies()) == 2
