"""A good guest: what the bot does in a group by default, and what an admin can change."""

import pytest

from bot.play import Reason
from tests.support.contests import DAY, club


@pytest.mark.parametrize("command", ["/help", "/rules", "/settings", "/stats", "/history"])
async def test_on_a_server_a_personal_answer_is_private_until_it_is_shown(discord, command):
    group, ann = club(discord, "Ann")
    await ann.say("/new")
    await ann.say("/deal")
    answer = (await ann.say(command, group)).last
    assert answer.private
    assert not await discord.posts(group)
    await ann.tap(answer, "Show everyone")
    assert [post.text for post in await discord.posts(group)] == [answer.text]


async def test_nothing_is_posted_unasked_until_an_admin_picks_an_hour(world):
    group, ann, bob = club(world, "Ann", "Bob")
    await bob.say("/daily", group)
    await world.advance(30)
    await bob.say("/deal")
    asked_for = [post.id for post in await world.posts(group)]
    for _day in range(2):
        await world.advance(DAY)
        await world.advance(10)
    assert [post.id for post in await world.posts(group)] == asked_for
    panel = (await ann.tap((await ann.say("/setup", group)).last, "09:00")).last
    assert "Daily post: 09:00" in panel.text
    before = len(await world.posts(group))
    for _step in range(3):
        await world.advance(2000)
    assert len(await world.posts(group)) == before + 1


async def test_only_an_admin_has_the_panel(world):
    group, _ann, bob = club(world, "Ann", "Bob")
    assert (await bob.say("/setup", group)).refuses(Reason.NOT_ADMIN)


async def test_an_admin_decides_what_members_may_start(chat):
    group, ann, bob = club(chat, "Ann", "Bob")
    assert (await bob.say("/tournament start weekly", group)).refuses(Reason.NOT_ADMIN)
    panel = (await ann.say("/setup", group)).last
    await ann.tap_through(panel, "✓ Tournaments", "✓ Tables")
    for command in ("/together", "/tournament start"):
        assert (await bob.say(command, group)).refuses(Reason.NOT_ADMIN)
    await ann.say("/tournament start weekly", group)
    assert "Next weekly event: Spider" in (await ann.say("/setup", group)).text


async def test_a_members_tournament_never_blocks_an_admins(chat):
    group, ann, bob, cy = club(chat, "Ann", "Bob", "Cy")
    await bob.say("/tournament start 1 7d", group)
    await bob.say("/join", group)
    await ann.say("/tournament start 2 1h", group)
    await cy.say("/join", group)
    assert (await cy.look()).view.suits == 2
    await bob.say("/deal")
    assert (await bob.look()).revision == 1


async def test_outside_its_home_the_bot_says_nothing_that_others_see(discord):
    home, ann, bob = club(discord, "Ann", "Bob")
    elsewhere = home[0], home[0].create_text_channel("news")
    await ann.tap((await ann.say("/setup", home)).last, "Home is here")
    for command in ("/new", "/move 99", "/leaderboard", "/tournament start"):
        assert (await bob.say(command, elsewhere)).text
    await discord.advance(30)
    assert not await discord.posts(elsewhere)
    assert "Tournament" in (await discord.posts(home))[-1].text


async def test_a_regular_post_pings_the_chosen_role_and_never_everyone(discord):
    group, ann = club(discord, "Ann")
    role = group[0].create_role("players")
    await ann.tap((await ann.say("/setup", group)).last, "09:00")
    assert (await ann.say(f"/setup <@&{group[0].id}>", group)).refuses(Reason.BAD_SETTING)
    await ann.say(f"/setup <@&{role.id}>", group)
    for _step in range(3):
        await discord.advance(2000)
    assert (await discord.posts(group))[-1].text.startswith(f"<@&{role.id}>")
