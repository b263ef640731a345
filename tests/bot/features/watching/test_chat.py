"""Who may watch what, and what they see."""

import re
from dataclasses import replace

from bot.play import Reason
from tests.support.contests import club
from tests.support.discord_person import discord_seen


async def test_a_game_that_was_shown_in_the_group_is_watched_live_until_its_player_stops_it(world):
    group, ann, bob = club(world, "Ann", "Bob")
    board = (await ann.say("/new", group)).last
    watched = (await bob.tap(board, "Watch")).last
    assert watched.private
    assert list(watched.buttons) == ["Stop watching"]
    assert "Watching your game: Bob" in (await ann.tap(board, "Watch")).text

    async def on_bobs_phone():
        await world.advance(3)
        if world.env:
            return await discord_seen(watched.source)
        return (await world.sent_to(bob))[-1]

    await ann.tap(board, "Deal")
    assert (await on_bobs_phone()).png == world.picture((await ann.game()).view())
    await ann.say("/watch close")
    assert "no longer live" in (await on_bobs_phone()).text
    assert (await bob.tap(board, "Watch")).refuses(Reason.CANNOT_WATCH)


async def test_a_private_game_is_watched_only_by_its_link(chat):
    group, ann, bob = club(chat, "Ann", "Bob")
    await ann.say("/new")
    assert "nothing to watch" in (await bob.say("/watch", group)).text
    line = re.search(r"/\u2060?start \S+", (await ann.say("/watch link")).text)[0]
    line = line.replace("\u2060", "")
    assert "Watching Ann" in (await bob.say(line)).text
    assert (await bob.say(line[:-4] + "0000")).refuses(Reason.CANNOT_WATCH)
    await ann.say("/watch close")
    assert (await bob.say(line)).refuses(Reason.CANNOT_WATCH)


async def test_a_member_of_another_group_cannot_use_the_watch_button(chat):
    group, ann = club(chat, "Ann")
    other, eve = club(chat, "Eve")
    board = (await ann.say("/new", group)).last
    assert (await eve.tap(replace(board, chat=other), "Watch")).refuses(Reason.CANNOT_WATCH)


async def test_a_ranked_game_is_watched_only_in_private_and_once_ones_own_is_over_for_good(chat):
    group, ann, bob, cy = club(chat, "Ann", "Bob", "Cy")
    await ann.say("/tournament start", group)
    for entrant in (ann, bob):
        await entrant.say("/join", group)
        await entrant.say("/deal")
    for onlooker in (bob, cy):
        assert "nothing to watch" in (await onlooker.say("/watch", group)).text
    await bob.say("/resign yes")
    listed = (await bob.say("/watch", group)).last
    assert (await cy.tap_data(listed, listed.buttons["🏆 1) Ann"].replace(bob.id + "|", "|"))).text
    warning = (await bob.tap(listed, "🏆 1) Ann")).last
    assert not warning.board
    watched = (await bob.tap(warning, "Watch")).last
    assert watched.private
    assert watched.board.view == (await ann.game()).view()
    assert not (await bob.saved()).can_go_on
    assert not any(message.board for message in await chat.everything(group))
    assert not any(message.board for message in await chat.sent_to(cy))
