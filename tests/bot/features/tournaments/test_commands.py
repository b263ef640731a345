"""What /tournament and its buttons say and post."""

import re

import pytest

from bot.play import Reason
from tests.support.acting import HOUR
from tests.support.contests import DAY, advance_to, club, finish_well, moment, places, win
from tests.support.tables import WINNING_SEED


async def test_a_link_lasts_until_it_is_undone_and_takes_only_buttons(chat):
    (here, ann), (there, cy) = club(chat, "Ann"), club(chat, "Cy")
    ann.belong_to(there, admin=True)
    more = await ann.tap_through((await ann.say("/tournament plan", here)).last, "More")
    await ann.tap(more, "Link another")
    form = (await ann.say("/tournament plan", there)).last
    assert "Linked" in (await ann.tap_through(form, "More", "Link with my")).text
    for starter, home, guest in ((ann, here, there), (cy, there, here)):
        await starter.say("/tournament start 1h", home)
        await chat.advance(1)
        assert "Groups taking part: 2" in (await chat.posts(guest))[-1].text
        await chat.advance(3600)
    await cy.say("/tournament unlink", there)
    assert "Groups taking part" not in (await ann.say("/tournament start", here)).text


async def test_a_rematch_is_posted_in_the_linked_groups_too(chat):
    (here, ann), (there, cy) = club(chat, "Ann"), club(chat, "Cy")
    await ann.say("/tournament start 1h", here)
    await cy.say(
        re.search("/tournament link .*", (await ann.say("/tournament link", here)).text)[0], there
    )
    await chat.advance(HOUR)
    assert "Groups taking part: 2" in (await ann.say("/tournament rematch", here)).text
    await chat.advance(1)
    assert (await cy.tap((await chat.posts(there))[-1], "Join")).last.picture


async def test_each_round_of_a_knockout_is_posted_with_its_bracket(chat, known_deal):
    names = ["Ann", "Bob", "Cy", "Dee", "Eve"]
    group, *people = club(chat, *names)
    form = (await people[0].say("/tournament plan", group)).last
    lobby = await people[0].tap_through(form, "Knockout", "Start")
    for person in people:
        await person.tap(lobby, "Join")
    await people[0].tap(lobby, "Start now")
    await chat.advance(1)
    stages = []
    while "wins the knockout" not in (post := (await chat.posts(group))[-1]).text:
        duels = re.findall(r"(\w+) ⚔️ (\w+)", post.text)
        stages.append(
            (post.text.splitlines()[0].rpartition(" · ")[2], len(duels), bool(post.picture))
        )
        for name, person in zip(names, people, strict=True):
            answer = await person.tap(post, "Open my board")
            if any(name in duel for duel in duels):
                await (win(person) if name == "Ann" else finish_well(person))
            elif len(stages) == 1:
                assert f"{name} has a bye" in post.text
                assert answer.refuses(Reason.HAS_BYE)
            else:
                assert answer.refuses(Reason.NOT_IN_THIS_ROUND)
        await chat.advance(5)
    assert stages == [("Round 1", 1, True), ("Round 2", 2, True), ("Final", 1, True)]
    assert "👑 Ann wins the knockout" in post.text
    assert len([seen for seen in await chat.posts(group) if seen.picture]) == 4
    assert "Knockout" in (await people[1].tap(post, "Rematch")).text


async def test_a_weekly_is_posted_a_day_ahead_in_the_groups_own_time(chat):
    chat.now = moment("2027-03-25T12:00")
    group, ann = club(chat, "Ann")
    await ann.say("/daily Berlin", group)
    await ann.say("/tournament start weekly saturday 8pm 2h", group)
    starts = []
    for day in ("2027-03-27", "2027-04-03"):
        await advance_to(chat, f"{day}T12:00")
        starts += re.findall(r"Starts (.*)\.", (await chat.posts(group))[-1].text)
    assert starts == ["Sat, Mar 27, 20:00 CET", "Sat, Apr 3, 20:00 CEST"]


@pytest.mark.parametrize("kind", ["race", "knockout"])
async def test_one_that_nobody_joins_is_shown_as_cancelled(chat, kind):
    group, ann = club(chat, "Ann")
    await ann.say(f"/tournament start {kind}", group)
    await chat.advance(HOUR)
    assert "Cancelled" in (await chat.posts(group))[0].text


async def test_twins_are_told_apart_and_a_wrong_disqualification_is_taken_back(chat):
    group, ann, sam, twin = club(chat, "Ann", "Sam", "sam")
    await ann.say("/tournament start", group)
    for person in (sam, twin):
        await person.say("/join", group)
    question = (await ann.say("/tournament disqualify", group)).last
    assert len({label.casefold() for label in question.buttons}) == 2
    verdict = (await ann.tap(question, "1) Sam")).last
    assert (await sam.say("/deal")).refuses(Reason.ATTEMPT_OVER)
    await ann.tap(verdict, "Undo")
    assert (await sam.say("/deal")).last.picture
    assert "disqualified" not in (await ann.say("/standings", group)).text


async def test_a_name_that_two_players_share_asks_which_is_to_be_disqualified(chat):
    group, ann, bob, twin = club(chat, "Ann", "Bob", "Bob")
    await ann.say("/tournament start", group)
    for person in (ann, bob, twin):
        await person.say("/join", group)
    await bob.say("/deal")
    question = (await ann.say("/tournament disqualify bob", group)).last
    assert len(question.buttons) == 2
    await ann.tap(question, "1) Bob")
    assert re.search(r"3\) Bob \(\w+\) – disqualified", (await ann.say("/standings", group)).text)


async def test_a_friendly_is_called_one_and_its_close_gives_the_result(chat):
    group, ann = club(chat, "Ann")
    assert "Friendly" in (await ann.say(f"/tournament start {WINNING_SEED} score", group)).text
    await ann.say("/join", group)
    await win(ann)
    await chat.advance(DAY)
    assert "won, " in (await chat.posts(group))[-1].text


async def test_the_podium_has_ties_and_par(chat, known_deal):
    group, ann, bob, cy, di = club(chat, "Ann", "Bob", "Cy", "Di")
    await ann.say("/tournament start", group)
    for person in (ann, bob, cy, di):
        await person.say("/join", group)
        await (finish_well(di) if person is di else win(person, detour=person is bob))
    await chat.advance(DAY)
    assert sorted(places((await chat.posts(group))[-1].text)) == ["1 Ann", "1 Cy", "3 Bob"]
    par = (await ann.look()).placing.par
    assert any(f"Par: {par} moves" in post.text for post in await chat.posts(group))


async def test_a_guest_group_leaves_a_shared_tournament_to_start_its_own(chat):
    (here, ann), (there, cy) = club(chat, "Ann"), club(chat, "Cy")
    await ann.say("/tournament start", here)
    offer = await ann.say("/tournament link", here)
    await cy.say(re.search("/tournament link .*", offer.text)[0], there)
    assert (await cy.say("/tournament start", there)).refuses(Reason.GROUP_BUSY)
    await cy.say("/tournament unlink", there)
    assert "Join" in (await cy.say("/tournament start", there)).last.buttons
