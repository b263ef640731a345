"""A chat keeps one board of a game that is on, and the last board of each that is over."""

from tests.support.contests import club
from tests.support.tables import nearly_won
from tests.support.telegram_server import ApiError


async def test_one_live_board_stays_in_the_chat_beside_finished_games(world):
    ann, group = world.person(), world.group()
    await ann.give(nearly_won())
    await ann.say("/board", group)
    won = (await ann.say("/move 2 1", group)).last
    await ann.say("/new", group)
    await world.restart()
    for _ in range(2):
        live = (await ann.say("/deal", group)).last
    assert [post.id for post in await world.posts(group)] == [won.id, live.id]


async def test_new_game_leaves_the_winning_board_in_the_chat(world):
    ann = world.person()
    won = (await ann.tap(await ann.give(nearly_won()), "2→1")).last
    assert (await ann.game()).won
    fresh = (await ann.tap(won, "Play again")).last
    assert fresh.id != won.id
    assert (await ann.game()).moves == 0


async def test_an_old_ephemeral_board_is_removed_too(discord):
    group, ann = club(discord, "Ann")
    await ann.say("/tournament start", group)
    await ann.say("/join", group)
    live = (await ann.say("/deal", group)).last
    stored = discord.env.backend.messages[group[1].id].values()
    assert [message.id for message in stored if message.attachments] == [live.id]


async def test_a_board_too_old_to_delete_loses_its_buttons(telegram):
    ann = telegram.person()
    old = (await ann.say("/new")).last
    telegram.server.errors["deleteMessages"].append(ApiError(400, "message can't be deleted"))
    await ann.say("/deal")
    assert not telegram.server.messages[old.id].buttons


async def test_a_repeated_picture_is_uploaded_once_and_a_lost_one_again(telegram):
    ann, bob, server = telegram.person(), telegram.person(), telegram.server
    boards = [(await person.say("/new seed:a")).last.png for person in (ann, bob)]
    assert (boards[0], server.uploads) == (boards[1], 1)
    server.photos.clear()
    assert ((await ann.say("/board")).last.png, server.uploads) == (boards[0], 2)


async def test_a_public_board_is_never_redrawn_as_a_ranked_one(world):
    group, ann = club(world, "Ann")
    await ann.give_streak()
    public = (await ann.say("/new", group)).last
    await ann.say("/deal")
    question = (await ann.say("/new", group)).last
    await ann.say("/tournament start", group)
    await ann.say("/join", group)
    assert all(m.private for m in (await ann.tap(question, "Keep playing")).messages)
    assert (await ann.tap(public, "Deal")).last.text.startswith("Ann · Spider")
