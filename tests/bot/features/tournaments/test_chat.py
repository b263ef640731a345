"""Tournaments, races and knockouts on Telegram and on Discord."""

import re
from hashlib import sha256
from io import BytesIO

from PIL import Image

from bot.play import Reason
from tests.support.contests import DAY, club, moment, places, resign, table_of, win
from tests.support.tables import WINNING_SEED, won_game


async def test_a_whole_tournament_from_its_post_to_its_podium_and_a_rematch(world, known_deal):
    group, ann, bob, cy = club(world, "Ann", "Bob", "Cy")
    lobby = (await bob.say("/tournament start", group)).last
    assert "Spider, 1 suit" in lobby.text
    assert sha256(WINNING_SEED.encode()).hexdigest() in lobby.text
    for person in (ann, bob):
        assert (await person.tap(lobby, "Join")).last.private
    assert any(m.png and m.private for m in (await cy.say("/join", group)).messages)

    await ann.play(won_game().actions()[:30])
    await world.restart()
    await bob.say("/deal")
    await resign(cy)
    await world.advance(30)
    order = ["1 Ann", "2 Bob", "3 Cy"]
    standings = (await world.posts(group))[0]
    assert (standings.id, places(standings.text)) == (lobby.id, order)

    await world.advance(DAY)
    *earlier, closing = await world.posts(group)
    assert closing.png
    assert not any(post.png for post in earlier)
    assert places(closing.text)[0] == "1 Ann"
    assert WINNING_SEED in closing.text.replace("\u2060", "")
    assert places((await cy.say("/standings", group)).text) == order
    best = (await bob.tap(closing, "Best game")).last
    assert ("Ann" in best.text, best.private) == (True, True)
    assert Image.open(BytesIO(best.file)).n_frames == 31
    assert "Join" in (await cy.tap(closing, "Rematch")).last.buttons


async def test_a_telegram_group_and_a_discord_server_share_one_table(both, known_deal):
    here, ann, bob = club(both, "Ann", "Bob", platform="telegram")
    there, cy, di = club(both, "Cy", "Di", platform="discord")
    await ann.say("/tournament start 2h", here)
    offer = await ann.say("/tournament link", here)
    command = re.search("/tournament link .*", offer.text)[0]
    assert all(command not in post.text for post in await both.posts(here))
    assert (await di.say(command, there)).refuses(Reason.NOT_ADMIN)
    assert "Groups taking part: 2" in (await cy.say(command, there)).text

    for person, group in ((ann, here), (bob, here), (cy, there), (di, there)):
        await person.say("/join", group)
    await win(bob)
    await win(di)
    await cy.say("/deal")
    await both.advance(2 * 3600)
    for group in (here, there):
        assert sorted(places((await both.posts(group))[-1].text)) == ["1 Bob", "1 Di", "3 Cy"]
    assert places((await cy.say("/leaderboard all", there)).text) == ["1 Di", "2 Cy"]
    await cy.say("/tournament unlink", there)
    assert "Groups taking part" not in (await ann.say("/tournament start", here)).text


async def test_one_is_planned_with_buttons_posted_again_at_its_start_and_given_more_time(world):
    group, ann, bob = club(world, "Ann", "Bob")
    form = (await ann.say("/tournament plan", group)).last
    lobby = await ann.tap_through(form, "2 suits", "Later", "Fri 15", "−1:00", "Start")
    assert re.search(r"2 suits\nStarts (Sat, Jan 16, 18:00 UTC|<t:1800122400:f>)", lobby.text)
    assert "You are in" in (await bob.tap(lobby, "Join")).text
    await world.advance(moment("2027-01-16T18:00") - world.now)
    begun = (await world.posts(group))[-1]
    assert (begun.id != lobby.id, begun.rings) == (True, True)
    assert "One attempt" in (await bob.tap(begun, "Join")).text
    ends = await ann.tap(await ann.tap_through(begun, "More"), "+1 hr")
    assert re.search(r"Jan 17, 19:00|<t:1800212400:f>", ends.text)
    assert re.search(
        r"Jan 17, 20:00|<t:1800216000:f>", (await ann.say("/tournament extend 1h", group)).text
    )
    assert (await ann.say("/tournament extend 14d", group)).refuses(Reason.TOO_LONG)


async def test_a_race_starts_everyone_together_and_ends_when_all_are_done(world, known_deal):
    group, ann, bob, cy = club(world, "Ann", "Bob", "Cy")
    lobby = (await ann.say("/tournament start race time", group)).last
    for person in (ann, bob):
        assert "You are in" in (await person.tap(lobby, "Join")).text
    assert (await bob.tap(lobby, "Start the race")).refuses(Reason.NOT_ORGANISER)
    await ann.tap(lobby, "Start the race")
    await world.advance(0)
    for person in (ann, bob):
        assert (await world.sent_to(person))[-1].png
    assert (await cy.say("/join", group)).refuses(Reason.TOO_LATE_TO_JOIN)
    await world.advance(65)
    await win(bob, detour=True)
    await world.advance(10)
    await win(ann)
    await world.advance(10)
    results = table_of((await world.posts(group))[-1].text)
    assert [(name, result.partition(" ·")[0][-4:]) for _, name, result in results] == [
        ("Bob", "1:05"),
        ("Ann", "1:15"),
    ]


async def test_a_knockout_of_two_has_a_bracket_and_a_champion(world):
    group, ann, bob = club(world, "Ann", "Bob")
    lobby = (await ann.say("/tournament start knockout", group)).last
    for person in (ann, bob):
        await person.tap(lobby, "Join")
    await ann.say("/tournament go", group)
    await world.advance(1)
    bracket = (await world.posts(group))[-1]
    assert bracket.png
    for person in (ann, bob):
        await person.tap(bracket, "Open my board")
    await ann.say("/deal")
    await ann.say("/tournament end", group)
    await world.advance(5)
    assert "👑 Ann wins the knockout" in (await world.posts(group))[-1].text


async def test_the_platform_says_who_is_an_admin_and_may_moderate(world):
    group, ann, bob, cy = club(world, "Ann", "Bob", "Cy")
    await bob.say("/tournament start", group)
    await cy.say("/join", group)
    await cy.say("/deal")
    for command in ("end", "cancel", "disqualify Cy"):
        assert (await cy.say(f"/tournament {command}", group)).refuses(Reason.NOT_ORGANISER)
    for command in ("restrict on", "link"):
        assert (await cy.say(f"/tournament {command}", group)).refuses(Reason.NOT_ADMIN)
    await ann.say("/tournament disqualify Cy", group)
    assert (await cy.say("/deal")).refuses(Reason.ATTEMPT_OVER)
    await ann.say("/tournament cancel", group)
    await world.advance(0)
    posts = await world.posts(group)
    assert "Cancelled" in posts[0].text
    assert not any(post.png for post in posts)
    await ann.say("/tournament restrict on", group)
    assert (await bob.say("/tournament start", group)).refuses(Reason.NOT_ADMIN)
    assert "Join" in (await ann.say("/tournament start", group)).last.buttons
