import asyncio

import pytest

from bot.platforms.telegram.transport import Transport
from bot.players.keys import player_space
from engine.game import Game
from engine.variants import WISP
from renderers.picture import render_png
from tests.support.contests import DAY, club
from tests.support.internals import COMMANDS
from tests.support.redis_server import free_port
from tests.support.telegram_server import BOT, TOKEN, ApiError, TelegramServer
from tests.support.waiting import until


async def test_the_menu_has_about_ten_commands_from_the_command_table(telegram):
    menu = [entry["command"] for entry in telegram.server.menus["default", ""]]
    assert menu == [name for name, command in COMMANDS.items() if command.is_main]
    assert 8 <= len(menu) <= 11


async def test_bare_text_is_a_move_in_private_and_ignored_in_a_group(telegram):
    ann, group = telegram.person(), telegram.group()
    await ann.say("/new 2 seed:picnic")
    assert (await ann.say("２–10.")).last.png
    for text in ("d", "hello", "/weather", "/deal@OtherBot"):
        assert not (await ann.say(text, group)).messages
    assert (await ann.game()).moves == 1
    await ann.say("/deal@spidertestbot", group)
    assert (await ann.game()).moves == 2


async def test_a_screenshot_is_told_how_to_type_a_position_but_not_in_a_group(telegram):
    ann, group, server = telegram.person(), telegram.group(), telegram.server
    server.files["shot"] = b"\xff\xd8\xff\xe0\0\x10JFIF\0"
    photo = [{"file_id": "shot", "file_unique_id": "u", "width": 90, "height": 60}]
    for chat in (None, group):
        mark = len(server.touched)
        server.say(ann.user, "", chat, photo=photo, caption="stuck")
        await telegram.settle()
        answers = [message.text for message in server.touched[mark:]]
        assert ["Type the position" in text for text in answers] == ([] if chat else [True])


async def test_move_picked_from_the_menu_shows_the_board(telegram):
    ann = telegram.person()
    await ann.say("/new")
    answer = await ann.say("/move")
    assert answer.last.png
    assert "Tap a " in answer.text


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("/new 3", "1, 2 or 4 suits"),
        ("/new klondike", "“klondike”"),
        ("/new wisp spider", "contradicts"),
        ("/new pysol:0", "not a seed"),
        ("/new seed:", "not a seed"),
        ("/new seed:my deal", "quotes"),
        ("/frobnicate", "/help"),
    ],
)
async def test_bad_words_start_nothing(telegram, text, named):
    ann = telegram.person()
    assert named in (await ann.say(text)).text
    assert not await ann.saved()


async def test_new_reads_names_as_people_write_them(telegram):
    ann = telegram.person()
    await ann.say("/New Will o’ the Wisp, two suits SEED: “My Deal”.")
    assert await ann.game() == Game.new(WISP, 2, "my deal")


@pytest.mark.parametrize(("word", "moves"), [("Yes", 0), ("/new yes", 0), ("no", 1)])
async def test_the_question_can_be_answered_in_words(telegram, word, moves):
    ann = telegram.person()
    await ann.give_streak()
    for text in ("/new", "d", "/new wisp", word):
        await ann.say(text)
    game = await ann.game()
    assert (game.moves, game.opening.variant is WISP) == (moves, not moves)


async def test_a_forum_topic_is_answered_in_that_topic_but_a_reply_chain_is_no_topic(telegram):
    ann, group = telegram.person(), telegram.group()
    assert (await ann.say("/new", group, thread=77)).last.source.thread == 77
    assert (await ann.say("/board", group, message_thread_id=5)).last.source.thread is None


async def test_editing_a_command_does_not_play_it_again(telegram):
    ann = telegram.person()
    await ann.say("/new")
    await ann.say("/deal", kind="edited_message")
    assert (await ann.game()).moves == 0


async def test_an_anonymous_admin_gets_no_game(telegram):
    admin, group = telegram.person(), telegram.group()
    admin.user["id"] = 1087968824
    assert "anonymously" in (await admin.say("/new", group, sender_chat=group)).text
    assert "Tips" in (await admin.say("/rules", group, sender_chat=group)).text


async def test_updates_delivered_twice_play_once_even_a_refused_one(telegram):
    ann, server = telegram.person(), telegram.server
    await ann.say("/new")
    sent = [server.say(ann.user, text) for text in ("/undo", "/deal")]
    await telegram.settle()
    await telegram.stop()
    server.updates += sent
    await telegram.start()
    await telegram.settle()
    assert (await ann.game()).history == "D"


async def test_two_simultaneous_taps_deal_one_row(telegram):
    ann = telegram.person()
    board = (await ann.say("/new")).last
    for _ in range(2):
        telegram.server.tap(ann.user, board.source, board.buttons[board.label("Deal")])
    await telegram.settle()
    assert (await ann.game()).moves == 1
    assert len(telegram.server.answers) == 2


async def test_a_deleted_board_is_sent_anew(telegram):
    ann = telegram.person()
    board = (await ann.say("/new")).last
    del telegram.server.messages[board.id]
    answer = await ann.tap(board, "Deal")
    assert answer.last.id != board.id
    assert answer.last.png == render_png((await ann.game()).view())


async def test_a_slow_player_holds_up_no_poll_and_loses_nothing_in_a_restart(telegram, monkeypatch):
    ann, bob, server = telegram.person(), telegram.person(), telegram.server
    await ann.say("/new")
    read = telegram.store.read

    async def stuck_read(space, names):
        if space == player_space(ann.key):
            await asyncio.Event().wait()
        return await read(space, names)

    monkeypatch.setattr(telegram.store, "read", stuck_read)
    monkeypatch.setattr("bot.platforms.telegram.platform._DRAIN_SECONDS", 0.05)
    for text in ("d", "d", "u"):
        server.say(ann.user, text)
    await until(lambda: not server.updates)
    server.say(bob.user, "/new")
    await until(lambda: server.history(bob.id))
    await telegram.restart()
    await until(lambda: len(server.history(ann.id)) > 1)
    await telegram.settle()
    assert (await ann.game()).history == "D D U"


async def test_a_blocked_bot_and_a_failed_poll_stop_nothing(telegram):
    ann, bob = telegram.person(), telegram.person()
    telegram.server.blocked.add(ann.id)
    telegram.server.errors["getUpdates"].append(ApiError(502, "Bad Gateway"))
    await ann.say("/new")
    assert (await bob.say("/new")).last.png
    assert sum(chat == ann.id for _, chat, _ in telegram.server.calls) == 1


async def test_calls_go_through_the_proxy_that_the_environment_names(monkeypatch):
    async with TelegramServer() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        async with Transport() as transport:
            me = await transport.post(f"http://127.0.0.1:{free_port()}/bot{TOKEN}/getMe")
    assert me["id"] == BOT["id"]


async def test_an_update_that_cannot_be_parsed_is_skipped_and_logged(telegram, caplog):
    telegram.server.push(message={"message_id": 1, "date": 1, "chat": {"id": 1}, "poll": {}})
    assert (await telegram.person().say("/new")).last.png
    assert "cannot be read" in caplog.text


async def test_a_group_that_forbids_photos_gets_words(telegram):
    group, ann = club(telegram, "Ann")
    telegram.server.forbid_photos.add(group["id"])
    assert "(5 down)" in (await ann.say("/new", group)).last.text
    for text in ("/tournament start", "/join", "/deal"):
        await ann.say(text, group)
    await telegram.advance(DAY)
    assert (await telegram.posts(group))[-1].text.startswith("🏁")


async def test_when_telegram_cannot_tell_who_is_a_member_a_tap_in_the_group_proves_it(telegram):
    group, ann, bob = club(telegram, "Ann", "Bob")
    lobby = (await ann.say("/tournament start", group)).last
    telegram.server.hide_members.add(group["id"])
    assert "can't see who" in (await bob.tap(lobby, "Join")).text
    await telegram.advance(0)
    board = (await bob.tap((await telegram.posts(group))[0], "Join")).last
    assert board.png
    assert board.private


async def test_a_message_that_was_taken_but_not_confirmed_gets_no_twin(telegram, monkeypatch):
    monkeypatch.setattr("bot.platforms.telegram.transport._SECONDS", 1.0)
    telegram.server.answer_late.add("sendMessage")
    assert len((await telegram.person().say("/help")).messages) == 1


async def test_forwarded_text_runs_nothing(telegram):
    ann = telegram.person()
    await ann.say("/new")
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Bob"}
    for text in ("/resign", "/forget yes", "d"):
        assert not (await ann.say(text, forward_origin=origin)).messages
    saved = await ann.saved()
    assert (saved.is_over, saved.revision) == (False, 0)
