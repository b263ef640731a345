"""Start times, weekly repeats, more time, lasting links and knockouts."""

import re

from tests.support.contests import DAY, advance_to, club, finish_well, moment, win


async def tap_through(person, message, *labels):
    for label in labels:
        message = (await person.tap(message, label)).last
    return message


async def test_one_is_planned_with_buttons_and_leaves_the_group_free_until_it_starts(world):
    group, ann, bob = club(world, "Ann", "Bob")
    form = (await ann.say("/tournament plan", group)).last
    lobby = await tap_through(ann, form, "2 suits", "Later", "Fri 15", "−1:00", "Start")
    assert re.search(r"2 suits\nStarts (Sat, Jan 16, 18:00 UTC|<t:1800122400:f>)", lobby.text)
    assert "You are in" in (await bob.tap(lobby, "Join")).text
    assert await bob.saved() is None
    assert "Race" in (await bob.say("/tournament start race", group)).text
    await advance_to(world, "2027-01-16T18:00")
    begun = (await world.posts(group))[-1]
    assert (begun.id != lobby.id, begun.rings) == (True, True)
    assert "One attempt" in (await bob.tap(begun, "Join")).text
    ends = await tap_through(ann, begun, "More", "+1 hr")
    assert re.search(r"Jan 17, 19:00|<t:1800212400:f>", ends.text)
    assert "its starter" in (await bob.say("/tournament extend 1h", group)).text
    assert "longer than 14 days" in (await ann.say("/tournament extend 14d", group)).text
    await advance_to(world, "2027-01-17T18:30")
    assert "Played" in (await bob.say("/deal")).text


async def test_a_weekly_keeps_its_hour_when_the_clocks_change_and_stops_when_unplayed(telegram):
    telegram.now = moment("2027-03-18T12:00")
    group, ann = club(telegram, "Ann")
    await ann.say("/daily Berlin", group)
    await ann.say("/tournament start weekly saturday 8pm 2h", group)
    for _ in range(2 * 7 * 6):
        await telegram.advance(DAY / 2)
    ends = [re.search(r"Starts (.*)\.", post.text) for post in await telegram.posts(group)]
    assert [found[1] for found in ends if found] == [
        "Sat, Mar 20, 20:00 CET",
        "Sat, Mar 27, 20:00 CET",
        "Sat, Apr 3, 20:00 CEST",
        "Sat, Apr 10, 20:00 CEST",
    ]


async def test_a_link_lasts_until_it_is_undone_and_takes_only_buttons(world):
    (here, ann), (there, cy) = club(world, "Ann"), club(world, "Cy")
    ann.belong_to(there, admin=True)
    more = await tap_through(ann, (await ann.say("/tournament plan", here)).last, "More")
    await ann.tap(more, "Link another")
    form = (await ann.say("/tournament plan", there)).last
    assert "Linked" in (await tap_through(ann, form, "More", "Link with my")).text
    for starter, home, guest in ((ann, here, there), (cy, there, here)):
        await starter.say("/tournament start 1h", home)
        await world.advance(1)
        assert "Groups taking part: 2" in (await world.posts(guest))[-1].text
        await world.advance(3600)
    await cy.say("/tournament unlink", there)
    assert "Groups taking part" not in (await ann.say("/tournament start", here)).text


async def test_a_knockout_of_five_has_byes_rounds_a_bracket_and_a_champion(world, known_deal):
    names = ["Ann", "Bob", "Cy", "Dee", "Eve"]
    group, *people = club(world, *names)
    form = (await people[0].say("/tournament plan", group)).last
    lobby = await tap_through(people[0], form, "Knockout", "Start")
    for person in people:
        await person.tap(lobby, "Join")
    await people[0].tap(lobby, "Start now")
    await world.advance(1)
    stages = []
    while "wins the knockout" not in (post := (await world.posts(group))[-1]).text:
        duels = re.findall(r"(\w+) ⚔️ (\w+)", post.text)
        stages.append((post.text.splitlines()[0].rpartition(" · ")[2], len(duels), bool(post.png)))
        for name, person in zip(names, people, strict=True):
            answer = await person.tap(post, "Open my board")
            if any(name in duel for duel in duels):
                await (win(person) if name == "Ann" else finish_well(person))
            else:
                assert "no game in this round" in answer.text
        await world.advance(5)
    assert stages == [("Round 1", 1, True), ("Round 2", 2, True), ("Final", 1, True)]
    assert "👑 Ann wins the knockout" in post.text
    assert len([seen for seen in await world.posts(group) if seen.png]) == 4
    assert "Knockout" in (await people[1].tap(post, "Rematch")).text


async def test_a_knockout_takes_sixteen_and_ends_if_nobody_plays(telegram):
    group, *people = club(telegram, *(f"P{number}" for number in range(17)))
    await people[0].say("/tournament start knockout 1h", group)
    answers = [await person.say("/join", group) for person in people]
    assert "All 16 places are taken" in answers[-1].text
    for _ in range(2):
        await telegram.advance(3600)
    assert "Cancelled" in (await telegram.posts(group))[-1].text
