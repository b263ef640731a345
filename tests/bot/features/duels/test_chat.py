"""Challenges and duels on Telegram, on Discord and in the terminal."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.play import Reason
from engine.game import Game
from engine.scoring import Scoring
from engine.variants import SPIDERWORT
from tests.support.contests import DAY, club, finish_well, resign, win
from tests.support.process import spider_bot


async def told(world, person):
    await world.advance(1)
    return (await world.sent_to(person))[-1]


@pytest.mark.usefixtures("known_deal", "known_random_deal")
async def test_a_challenge_carries_its_result_across_platforms_and_both_hear(both):
    ann, bob = both.person("Ann", "telegram"), both.person("Bob", "discord")
    await ann.say("/new random")
    end = (await win(ann, detour=True)).last
    payload = re.search(r"start%3D([\w-]+)", end.buttons["Challenge a friend"])[1]
    await bob.give_streak()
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


async def test_a_friend_who_takes_the_challenge_gets_the_same_deal(world):
    group, ann, bob = club(world, "Ann", "Bob")
    await ann.say("/new spiderwort 2 sun seed:" + "ж" * 16, group)
    end = (await ann.say("/resign", group)).last
    if world.env:
        await bob.tap((await ann.tap(end, "Challenge")).last, "Play this deal")
    else:
        link = parse_qs(urlsplit(end.buttons["Challenge a friend"]).query)["url"][0]
        payload = link.partition("?start=")[2]
        assert re.fullmatch(r"[\w-]{1,64}", payload, re.ASCII)
        assert "damaged" in (await bob.say(f"/start {payload[:9]}")).text
        await bob.say(f"/start {payload}")
    assert await bob.game() == Game.new(SPIDERWORT, 2, "ж" * 16, Scoring.SUN)


async def test_a_sealed_duel_has_two_seats_and_ends_without_a_no_show(world):
    group, ann, bob, cy = club(world, "Ann", "Bob", "Cy")
    offer = (await ann.say("/challenge duel wisp 2", group)).last
    assert "Wisp, 2 suits" in (await bob.tap(offer, "Play this deal")).text
    assert (await cy.tap(offer, "Play this deal")).refuses(Reason.TOO_MANY_PLAYERS, limit=2)
    await bob.say("/deal")
    await world.advance(3 * DAY)
    outcome = await told(world, bob)
    assert "Ann: no move" in outcome.text
    assert "does not count" in outcome.text
    assert "That duel is over" in (await cy.tap(offer, "Play this deal")).text


@pytest.mark.long
def test_the_terminal_passes_a_challenge_on_as_a_line(tmp_path):
    def chat(user, text):
        return spider_bot(tmp_path, "chat", "--user", user, text=text).stdout

    line = re.search(r"/start c_\S+", chat("ann", "/new wisp seed:a\nd\n/resign\n/challenge"))[0]
    assert "ann beat you" in chat("bob", f"{line}\nd\nd\n/resign")
    assert "You beat bob!" in chat("ann", "/stats")


async def test_a_duel_is_shown_again_and_withdrawn(world):
    group, ann, bob = club(world, "Ann", "Bob")
    offer = (await ann.say("/challenge duel", group)).last
    waiting = (await ann.say("/challenge waiting")).last
    assert (await ann.tap(waiting, "1) Invitation")).text == offer.text
    await ann.tap(offer, "Play this deal")
    assert (await ann.say("/challenge")).text == offer.text
    end = (await resign(ann)).last
    assert "withdrawn" in (await ann.tap(end, "Withdraw")).text
    assert "That duel is over" in (await bob.tap(offer, "Play this deal")).text
    assert (await ann.say("/challenge waiting")).refuses(Reason.NO_DUEL_WAITING)


async def test_a_challenge_says_only_what_is_true_of_its_game(world):
    ann = world.person()
    await ann.say("/new")
    for command in ("/board", "/deal"):
        await ann.say(command)
        assert "here is my deal" in (await ann.say("/challenge")).text
    await ann.say("/resign")
    assert "this deal beat me" in (await ann.say("/challenge")).text
