"""The daily on Telegram and on Discord. It is Friday 15 January 2027, 08:00 UTC."""

import re

from bot.play import Reason
from bot.players.names import alias_of
from tests.support.acting import HOUR
from tests.support.contests import DAY, advance_to, club, finish_well, win
from tests.support.tables import WINNING_SEED


async def test_an_admin_schedules_the_post_and_chooses_the_game(world):
    group, ann, bob = club(world, "Ann", "Bob")
    assert (await bob.say("/daily wisp", group)).refuses(Reason.NOT_ADMIN)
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


async def test_a_win_gives_a_line_to_share_whose_link_leads_members_to_the_daily(world, known_deal):
    group, ann, bob = club(world, "Ann", "Bob")
    await ann.say("/daily", group)
    share = (await win(ann)).text.splitlines()[-1]
    assert re.fullmatch(r"🕷 Daily 2027-01-15 · Spider, 1 suit 🟩{8} \d+ moves \S+.*t_\w+", share)
    link = "/start " + re.search(r"t_\w+$", share)[0]
    assert "One attempt" in (await bob.say(link)).text
    assert (await bob.look()).id == (await ann.look()).id
    await world.advance(DAY)
    stranger = world.person("Eve")
    await stranger.say(link)
    assert (await stranger.game()).seed == WINNING_SEED


async def test_a_group_hears_its_result_at_its_hour(world, known_deal):
    group, ann = club(world, "Ann")
    await ann.say("/daily", group)
    await advance_to(world, "2027-01-15T10:00")
    await ann.say("/daily 09:00", group)
    await finish_well(ann)
    await advance_to(world, "2027-01-16T08:59")
    assert sum(post.rings for post in await world.posts(group)) == 1
    await advance_to(world, "2027-01-16T09:00")
    second = (await world.posts(group))[-1]
    await advance_to(world, "2027-01-17T08:59")
    assert sum(post.rings for post in await world.posts(group)) == 2
    assert (bool(second.png), "Best game" in second.buttons) == (True, True)
    assert ("<t:" in second.text) == ("discord" in world.platforms)
    short = re.search(r"SHA-256: (\w+)…", second.text)[1]
    assert re.search(short + r"\w{44}", (await ann.say("/standings daily", group)).text)


async def test_in_private_the_groups_dailies_are_offered_before_an_attempt_is_used(world):
    group, ann, bob = club(world, "Ann", "Bob")
    await ann.say("/daily 09:00", group)
    offer = (await ann.say("/daily")).last
    assert (list(offer.buttons)[:2], await ann.saved()) == (["1) Card Club", "2) Worldwide"], None)
    await ann.tap(offer, "1)")
    await bob.say("/daily", group)
    assert (await ann.look()).id == (await bob.look()).id
    outsider = world.person("Cy")
    forged = offer.buttons["1) Card Club"].replace(str(ann.id), str(outsider.id))
    own = (await outsider.say("/new")).last
    assert (await outsider.tap_data(own, forged)).refuses(Reason.NOT_MEMBER)


async def test_both_platforms_share_the_worlds_daily_under_aliases(both):
    ann, cy = both.person("Annabel", "telegram"), both.person("Cyril", "discord")
    for person in (ann, cy):
        assert f"you are {alias_of(person.key)}" in (await person.say("/daily world")).text
    await cy.say("/deal")
    for reader, other, name in ((ann, cy, "Cyril"), (cy, ann, "Annabel")):
        table = (await reader.say("/standings")).text
        assert (alias_of(other.key) in table, name in table) == (True, False)
        await other.tap((await other.say("/settings")).last, "Public name")
        assert name in (await reader.say("/standings")).text


async def test_the_calendar_deals_a_past_day(world):
    group, ann = club(world, "Ann")
    assert (await ann.tap((await ann.say("/daily calendar", group)).last, "Tue 12")).last.png
    assert (await ann.look()).is_casual
