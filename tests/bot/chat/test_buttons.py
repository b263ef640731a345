"""Whose a button is, and what a late or a forged tap does."""

import logging
import random

from bot.chat.requests import Request
from engine.variants import WISP
from tests.support.contests import club
from tests.support.internals import COMMANDS, UNLISTED, everything_stored
from tests.support.tables import whole_table


async def test_a_double_tap_plays_once_and_leaves_the_newest_board(world):
    ann = world.person()
    board = (await ann.say("/new")).last
    await ann.tap(board, "Deal")
    again = await ann.tap(board, "Deal")
    game = await ann.game()
    assert game.moves == 1
    assert all(message.png == world.picture(game.view()) for message in again.messages)


async def test_a_stale_board_plays_nothing_and_is_brought_up_to_date(world):
    ann = world.person()
    old = (await ann.say("/new seed:a")).last
    await ann.say("/move d, u")  # The same position again, two moves later.
    answer = await ann.tap(old, "Deal")
    assert (await ann.game()).moves == 2
    assert answer.last.png == world.picture((await ann.game()).view())


async def test_only_the_owner_can_tap_and_only_the_bystander_is_told(world):
    ann, bob, group = world.person("Ann"), world.person("Bob"), world.group()
    board = (await ann.say("/new", group)).last
    await bob.say("/new", group)
    answer = await bob.tap(board, "Deal")
    assert "another player's game" in answer.notice
    assert not answer.messages
    assert [(await p.game()).moves for p in (ann, bob)] == [0, 0]


async def test_buttons_work_a_day_after_a_restart(world):
    ann = world.person()
    board = (await ann.say("/new")).last
    await world.restart()
    await world.advance(24 * 3600)
    if world.env:
        await world.env.advance_time(24 * 3600)
    await ann.tap(board, "Deal")
    assert (await ann.game()).moves == 1


async def test_a_refused_tap_is_answered_every_time(world):
    ann = world.person()
    board = await ann.give(whole_table("9S 8S", "", "KS", stock="2S 2H", rest="KC", variant=WISP))
    for label in ("Deal", "Deal", "Undo", "Undo", "·"):
        assert (await ann.tap(board, label)).notice


async def test_a_refused_tap_is_a_notice(world):
    ann = world.person()
    answer = await ann.tap((await ann.say("/new")).last, "Undo")
    assert "nothing to undo" in answer.notice
    assert not answer.messages


async def test_a_button_of_an_earlier_game_plays_nothing(chat):
    ann = chat.person()
    old = (await ann.say("/new seed:a")).last
    await ann.say("/new seed:a")
    await ann.tap(old, "Deal")
    assert (await ann.game()).moves == 0


async def test_unknown_button_data_is_answered(chat):
    ann = chat.person()
    answer = await ann.tap_data((await ann.say("/new")).last, "9|what|ever")
    assert "no longer works" in answer.notice


async def test_forged_buttons_touch_no_other_game_and_no_admin_action(chat):
    group, ann, eve = club(chat, "Ann", "Eve")
    await ann.say("/tournament start", group)
    await ann.say("/join", group)
    await ann.say("/deal")
    saved, board = await ann.saved(), (await eve.say("/new", group)).last
    before = (await ann.say("/standings", group)).text
    orders = ["deal|", "undo|", "resign|yes", "forget|yes", f"games|{saved.id}", "daily|09:00"]
    orders += [
        f"tournament|{word}" for word in ("end", "cancel", "disqualify Ann", "restrict", "link")
    ]
    for order in orders:
        for owner in (ann.id, eve.id, ""):
            for stamp in (saved.stamp, ""):
                answer = await eve.tap_data(board, f"1|{order}|{owner}|{stamp}")
                assert "Tournament ·" not in answer.text
    await chat.advance(0)
    assert (await ann.saved(), (await ann.say("/standings", group)).text) == (saved, before)
    stored = await everything_stored(chat.store)
    assert not any(word in stored for word in ("admins_only", "link_code", "post_at"))


async def test_fuzzed_buttons_and_moves_never_fail_and_a_refusal_changes_nothing(chat, caplog):
    pieces = ["", " ", "|", "1", "0", "-1", "9" * 20, "²", "٣", "x", "d_", "join_", "{", "*", "yes"]
    pieces += ["play", "fill", "3 7", "seed:", "«", "\x00", "😀", ".", ":", "casual", "daily"]
    chance, ann = random.Random(1), chat.person()
    await ann.say("/new seed:a")
    before = await ann.saved()
    for number in range(1000):
        text = "".join(chance.choices(pieces + list("1234567890 ,;->"), k=chance.randrange(4)))
        stamp = chance.choice([before.stamp if before else "", "", chance.choice(pieces)])
        data = f"1|{chance.choice([*COMMANDS, *UNLISTED, *pieces])}|{text}|{ann.id}|{stamp}"
        request = Request.tapped(f"f{number}", ann.user, ann.private_chat, data)
        if number % 2:
            request = ann.request(f"/move {text}{chance.choice(pieces)}")
        reply = await chat.router.handle(request)
        assert not any(record.levelno >= logging.ERROR for record in caplog.records), request
        after = await ann.saved()
        if reply.notice:
            assert (after and after.game) == (before and before.game), request
        before = after
