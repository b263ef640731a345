import asyncio

from bot.chat.requests import Request
from bot.players.identity import Chat, User
from bot.players.keys import player_space
from engine.tactics.merits import useful_moves
from tests.support.tables import nearly_won


async def test_a_tap_plays_the_move_and_edits_the_picture_in_place(world):
    ann = world.person()
    board = (await ann.say("/new 2 seed:picnic")).last
    before = await ann.game()
    assert len(board.buttons) >= 3 + len(useful_moves(before.view()))
    answer = await ann.tap(board, "2→10 7♠")
    game = await ann.game()
    assert [(m.source, m.target) for m in game.actions()] == [(1, 9)]
    assert (answer.last.id, answer.last.png) == (board.id, world.picture(game.view()))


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


async def test_a_button_of_an_earlier_game_plays_nothing(world):
    ann = world.person()
    old = (await ann.say("/new seed:a")).last
    await ann.say("/new seed:a")
    await ann.tap(old, "Deal")
    assert (await ann.game()).moves == 0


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


async def test_a_refused_tap_is_a_notice(world):
    ann = world.person()
    answer = await ann.tap((await ann.say("/new")).last, "Undo")
    assert "nothing to undo" in answer.notice
    assert not answer.messages


async def test_unknown_button_data_is_answered(world):
    ann = world.person()
    answer = await ann.tap_data((await ann.say("/new")).last, "9|what|ever")
    assert "no longer works" in answer.notice


async def test_new_game_leaves_the_winning_board_in_the_chat(world):
    ann = world.person()
    won = (await ann.tap(await ann.give(nearly_won()), "2→1")).last
    assert "You won" in won.text
    fresh = (await ann.tap(won, "Play again")).last
    assert fresh.id != won.id
    assert (await ann.game()).moves == 0


async def test_one_players_requests_run_in_order_while_others_go_ahead(telegram, monkeypatch):
    router, read, gate = telegram.router, telegram.store.read, asyncio.Event()

    async def slow_read(space, names):
        if space == player_space("test:slow"):
            await gate.wait()
        return await read(space, names)

    def send(name, number, text):
        request = Request.typed(str(number), User("test", name, name), Chat("test", name), text)
        return asyncio.create_task(router.handle(request))

    monkeypatch.setattr(telegram.store, "read", slow_read)
    slow = [send("slow", *entry) for entry in enumerate(["/new", "d", "d", "u", "d", "d"])]
    assert (await send("quick", 0, "/new")).board
    assert not any(task.done() for task in slow)
    gate.set()
    assert [(await task).board.view.deals_left for task in slow] == [5, 4, 3, 4, 3, 2]
