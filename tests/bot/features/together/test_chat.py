"""The shared table, as members meet it on Telegram and Discord."""

from engine.moves import DEAL, Move
from tests.support.contests import club
from tests.support.shared_tables import board_in, shared_game, start_together, tap_data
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


async def test_of_two_taps_on_one_picture_one_is_played_and_the_other_is_told_who_was_first(world):
    group, ann, bob = club(world, "Ann", "Bob")
    board = await start_together(world, ann, group)
    await bob.tap(board, "Deal")
    assert "Bob was first" in (await ann.tap(board, "Deal")).notice
    assert list((await shared_game(world.store, group)).game.actions()) == [DEAL]


async def test_a_win_ends_with_a_picture_of_who_did_what_and_a_review(world):
    group, *members = club(world, "Ann", "Bob", "Cy")
    await start_together(world, members[0], group)
    actions = won_game().actions()
    for number, start in enumerate(range(0, len(actions), 20)):
        await members[number % 3].play(actions[start : start + 20], group)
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
    await bob.say("/together", group)
    assert (await board_in(world, group)).id == moved.id
    await world.advance(10)
    last = await board_in(world, group)
    assert last.id != moved.id
    assert [post.id for post in await world.posts(group) if post.png] == [last.id]


async def test_a_burst_of_taps_is_answered_at_once_and_drawn_once(telegram):
    group, ann, bob = club(telegram, "Ann", "Bob")
    board = await start_together(telegram, ann, group)
    edits = board.source.edits
    for number, action in enumerate(won_game().actions()[:10]):
        data = tap_data(await shared_game(telegram.store, group), action)
        assert (await (ann, bob)[number % 2].tap_data(board, data)).notice
        await telegram.advance(0.3)
    await board_in(telegram, group)
    assert board.source.edits - edits == 1
    assert board.source.png == telegram.picture((await shared_game(telegram.store, group)).view())


async def test_a_menu_of_the_table_is_for_its_asker_and_leaves_the_board_alone(world):
    group, ann, bob = club(world, "Ann", "Bob")
    board = await start_together(world, ann, group)
    menu = (await bob.tap(board, "Any move")).last
    assert menu.private
    await bob.tap(menu, next(iter(menu.buttons)))
    assert isinstance((await shared_game(world.store, group)).game.actions()[0], Move)
    assert (await board_in(world, group)).id == board.id


async def test_a_move_by_card_that_fits_two_is_asked_about_where_it_was_typed(world):
    group, ann, bob = club(world, "Ann", "Bob")
    await start_together(world, ann, group)
    question = (await bob.say("/move 6 on 7", group)).last
    assert question.private == bool(world.env)
    await bob.tap(question, "5→10")
    assert list((await shared_game(world.store, group)).game.actions()) == [Move(4, 9, 1)]
