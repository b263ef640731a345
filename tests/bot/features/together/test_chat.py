"""The shared table, as members meet it on Telegram and Discord."""

import asyncio

from engine.moves import DEAL, Move
from tests.support.contests import club
from tests.support.shared_tables import board_in, shared_game, start_together, tap_data, words_for
from tests.support.tables import won_game


async def test_the_greeting_starts_a_game_in_which_any_member_taps_or_types(world):
    group, ann, bob, cy = club(world, "Ann", "Bob", "Cy")
    await bob.tap((await bob.say("/start", group)).last, "Play together")
    board = await board_in(world, group)
    assert not board.rings
    await ann.tap(board, "Deal")
    await cy.say("/deal", group)
    board = await board_in(world, group)
    assert "Ann: Deal · Cy: Deal" in board.text
    assert board.png == world.picture((await shared_game(world.store, group)).view())
    assert [await person.saved() for person in (ann, bob, cy)] == [None] * 3


async def test_of_two_taps_at_once_one_is_played_and_the_other_is_told_who_was_first(world):
    group, ann, bob = club(world, "Ann", "Bob")
    board = await start_together(world, ann, group)
    answers = await asyncio.gather(ann.tap(board, "Deal"), bob.tap(board, "Deal"))
    saved = await shared_game(world.store, group)
    assert list(saved.game.actions()) == [DEAL]
    first = saved.sharing.names[saved.sharing.movers[0]]
    told = [f"{first} was first" in answer.notice for answer in answers]
    assert told == [first != "Ann", first != "Bob"]


async def test_a_win_ends_with_a_picture_of_who_did_what_and_a_review(world):
    group, *members = club(world, "Ann", "Bob", "Cy")
    await start_together(world, members[0], group)
    actions = won_game().actions()
    for number, start in enumerate(range(0, len(actions), 20)):
        chain = ";".join(map(words_for, actions[start : start + 20]))
        await members[number % 3].say(f"/together {chain}", group)
    await world.advance(6)
    ending = (await world.posts(group))[-1]
    assert ending.png
    assert f"Won together, in {len(actions)} moves!" in ending.text
    assert "This group has won 1 of 1. 🏅" in ending.text
    assert ending.text.count("♠") == 8
    assert "Accuracy" in (await members[2].tap(ending, "Review")).text
    await members[1].tap(ending, "Play again")
    assert not (await shared_game(world.store, group)).is_over


async def test_an_old_board_moves_to_the_foot_of_the_chat_and_leaves_no_trail(world):
    group, ann, bob = club(world, "Ann", "Bob")
    first = await start_together(world, ann, group)
    await bob.tap(first, "Deal")
    edited = await board_in(world, group)
    assert edited.id == first.id
    await world.advance(200)
    await bob.tap(edited, "Deal")
    moved = await board_in(world, group)
    assert moved.id != first.id
    await world.advance(30)
    await bob.say("/together", group)
    assert (await board_in(world, group)).id != moved.id


async def test_a_burst_of_taps_is_answered_at_once_and_drawn_once(telegram):
    group, ann, bob = club(telegram, "Ann", "Bob")
    board = await start_together(telegram, ann, group)
    edits = board.source.edits
    for number, action in enumerate(won_game().actions()[:10]):
        data = tap_data(await shared_game(telegram.store, group), action)
        assert (await (ann, bob)[number % 2].tap_data(board, data)).notice
        await telegram.advance(0.3)
    await board_in(telegram, group)
    assert board.source.edits - edits == 2
    assert board.source.png == telegram.picture((await shared_game(telegram.store, group)).view())


async def test_a_menu_of_the_table_is_for_its_asker_and_leaves_the_board_alone(world):
    group, ann, bob = club(world, "Ann", "Bob")
    board = await start_together(world, ann, group)
    menu = (await bob.tap(board, "Any move")).last
    assert menu.private
    await bob.tap(menu, next(iter(menu.buttons)))
    assert isinstance((await shared_game(world.store, group)).game.actions()[0], Move)
    assert (await board_in(world, group)).id == board.id
