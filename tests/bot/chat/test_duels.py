"""Challenges, duels and the running score between two friends."""

import re

import pytest

from engine.variants import WISP
from tests.support.contests import DAY, club, finish_well, win
from tests.support.process import spider_bot
from tests.support.tables import WINNING_SEED


def start_line(answer):
    return re.search(r"/start \S+", answer.text)[0]


async def told(world, person):
    await world.advance(1)
    return (await world.sent_to(person))[-1]


async def test_a_challenge_carries_its_result_across_platforms_and_both_hear(both, known_deal):
    ann, bob = both.person("Ann", "telegram"), both.person("Bob", "discord")
    await ann.say(f"/new {WINNING_SEED}")
    end = (await win(ann, detour=True)).last
    payload = re.search(r"start%3D([\w-]+)", end.buttons["Challenge a friend"])[1]
    await bob.say("/new")
    await bob.say("/deal")
    question = (await bob.say(f"/start {payload}")).last
    assert "To beat: Ann – won, 126 moves" in (await bob.tap(question, "Start a new game")).text
    end = (await win(bob)).last
    assert "You beat Ann!" in end.text
    assert "Score: you 1, Ann 0." in end.text
    outcome = await told(both, ann)
    assert (
        "Bob beat you.\nYou: won, 126 moves\nBob: won, 124 moves\nScore: you 0, Bob 1."
        in outcome.text
    )

    assert "Against Bob" in (await ann.tap(outcome, "Rematch")).text
    offer = await told(both, bob)
    assert "Ann wants a rematch" in offer.text
    await bob.tap(end, "Rematch")
    assert (await bob.saved()).id == (await ann.saved()).id
    assert "once Bob has played" in (await win(ann)).text
    await both.advance(60)
    assert "Score: you 1, Ann 1." in (await finish_well(bob)).text
    before = len(await both.sent_to(bob))
    assert "You beat Bob!" in (await told(both, ann)).text
    assert len(await both.sent_to(bob)) == before


async def test_only_a_level_first_answer_counts(telegram):
    ann, bob, cy = (telegram.person(name) for name in ("Ann", "Bob", "Cy"))
    await ann.say(f"/new {WINNING_SEED}")
    await ann.say("/deal")
    await ann.say("/resign")
    line = start_line(await ann.say("/challenge"))
    await bob.say(line)
    await bob.say("/export")
    assert "Score: you 0, Ann 0. This one does not count" in (await win(bob)).text
    await telegram.advance(1)
    await cy.say(line)
    await cy.say("/move d d")
    await cy.say("/new yes")
    outcome = await told(telegram, ann)
    assert ("You beat Cy!" in outcome.text, outcome.rings) == (True, False)
    assert "To beat" not in (await cy.say(line)).text
    assert "To beat" not in (await ann.say(line)).text


async def test_a_sealed_duel_has_two_seats_and_ends_without_a_no_show(world):
    group, ann, bob, cy = club(world, "Ann", "Bob", "Cy")
    offer = (await ann.say("/challenge duel wisp 2", group)).last
    assert "Wisp, 2 suits" in (await bob.tap(offer, "Play this deal")).text
    assert "All 2 places are taken" in (await cy.tap(offer, "Play this deal")).text
    assert "waits for the close" in (await bob.say("/export")).text
    await bob.say("/deal")
    await world.advance(3 * DAY)
    outcome = await told(world, bob)
    assert "Ann: no move" in outcome.text
    assert "does not count" in outcome.text
    assert "That duel is over" in (await cy.tap(offer, "Play this deal")).text


async def test_old_and_expired_links_still_deal_and_forget_leaves_no_name(telegram):
    ann, bob, cy = (telegram.person(name) for name in ("Annabel", "Bob", "Cy"))
    await cy.say("/start d_spider_2st_cGljbmlj")
    assert (await cy.game()).seed == "seed:picnic"
    for text in ("/new wisp seed:picnic", "/deal", "/resign"):
        await ann.say(text)
    line = start_line(await ann.say("/challenge"))
    for text in (line, "/deal", "/resign"):
        await bob.say(text)
    await ann.tap(await told(telegram, ann), "Rematch")
    await ann.say("/forget yes")
    await telegram.advance(4 * DAY)
    async for key in telegram.store.scan():
        if not key.is_set:
            (stored,) = await telegram.store.read(key.space, [key.name])
            assert b"Annabel" not in stored.data, key
    assert "To beat" not in (await cy.say(line)).text
    assert (await cy.game()).opening.variant is WISP


@pytest.mark.long
def test_the_terminal_passes_a_challenge_on_as_a_line(tmp_path):
    def chat(user, text):
        return spider_bot(tmp_path, "chat", "--user", user, text=text).stdout

    line = re.search(r"/start c_\S+", chat("ann", "/new wisp seed:a\nd\n/resign\n/challenge"))[0]
    assert "ann beat you" in chat("bob", f"{line}\nd\nd\n/resign")
    assert "You beat bob!" in chat("ann", "/stats")
