"""A challenge's link, and what its sender hears."""

import re

from engine.variants import WISP
from tests.support.contests import win
from tests.support.tables import WINNING_SEED


async def challenge_link(person, words):
    for text in (f"/new {words}", "/deal", "/resign"):
        await person.say(text)
    return re.search(r"/start \S+", (await person.say("/challenge")).text)[0]


async def test_an_answer_that_does_not_count_says_so_and_only_the_first_rings(chat):
    ann, bob, cy = (chat.person(name) for name in ("Ann", "Bob", "Cy"))
    link = await challenge_link(ann, WINNING_SEED)
    await bob.say(link)
    await bob.say("/export")
    assert "Score: you 0, Ann 0. This one does not count" in (await win(bob)).text
    await chat.advance(1)
    for text in (link, "/move d d", "/new yes"):
        await cy.say(text)
    await chat.advance(1)
    *_, of_bob, of_cy = await chat.sent_to(ann)
    assert "You beat Cy!" in of_cy.text
    assert (of_bob.rings, of_cy.rings) == (True, False)


async def test_a_link_of_an_earlier_version_still_deals(chat):
    ann = chat.person()
    await ann.say("/start d_spider_2st_cGljbmlj")
    assert (await ann.game()).seed == "seed:picnic"


async def test_a_link_whose_challenge_is_gone_still_deals(chat):
    ann, bob = chat.person("Ann"), chat.person("Bob")
    link = await challenge_link(ann, "wisp seed:picnic")
    await ann.say("/forget yes")
    await bob.say(link)
    game = await bob.look()
    assert (game.view.variant, game.seed, game.match) == (WISP, "seed:picnic", None)
