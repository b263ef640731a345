"""A board that holds still, speaks, and understands each language."""

import asyncio
from io import BytesIO

import pytest
from PIL import Image

from bot.contests.contest import load_contest
from bot.contests.groups import group_of
from bot.players.identity import Chat
from engine.variants import WISP
from tests.support.contests import club
from tests.support.tables import short_win, whole_table
from tests.support.world import shared_workers


async def test_the_keyboard_and_the_picture_keep_one_height_through_a_game(world):
    ann, game = world.person(), short_win()
    boards = [await ann.give(game.restart())]
    for label in ("Hint", "Other", "Back", "Another game", "Back"):
        boards.append((await ann.tap(boards[-1], label)).last)
    for action in game.actions()[:-1]:
        boards.append((await ann.press(boards[-1], action))[0])
    assert {board.rows for board in boards} == {5}
    assert len({Image.open(BytesIO(board.png)).size for board in boards}) == 1


async def test_a_pointless_move_is_in_brackets_comes_last_and_can_be_typed(telegram):
    ann = telegram.person()
    board = await ann.give(whole_table("9S 8S", "9H", "5D", "6C", rest="KC", variant=WISP))
    assert [label for label in board.buttons if "→" in label] == ["3→4 5♦", "(1→2 8♠)"]
    assert "Played: 1→2 8♠" in (await ann.say("(1→2 8♠)")).text


async def test_a_refused_tap_is_answered_every_time(world):
    ann = world.person()
    board = await ann.give(whole_table("9S 8S", "", "KS", stock="2S 2H", rest="KC", variant=WISP))
    for label in ("Deal", "Deal", "Undo", "Undo", "·"):
        assert (await ann.tap(board, label)).notice


async def test_a_slow_answer_shows_that_the_bot_is_working(telegram, monkeypatch):
    ann, is_showing = telegram.person(), asyncio.Event()
    board = (await ann.say("/new")).last
    run = shared_workers().run

    async def slowly(*task):
        await is_showing.wait()
        return await run(*task)

    async def show(*_arguments):
        is_showing.set()
        return True

    monkeypatch.setattr(shared_workers(), "run", slowly)
    monkeypatch.setattr(telegram.server, "sendChatAction", show)
    assert "Hint: " in (await ann.tap(board, "Hint")).text
    assert is_showing.is_set()


async def test_a_spoken_board_names_the_turned_card_and_reads_one_column(world):
    ann = world.person()
    await ann.give(whole_table("2C QD | 8S", "9H", rest="KC", variant=WISP))
    await ann.say("/settings text")
    assert "Turned Queen of diamonds in column 1." in (await ann.say("/move 1 2")).text
    assert (await ann.say("/board 1")).text == "Column 1: 1 down, Queen of diamonds"
    assert "no column 9" in (await ann.say("/board 9")).text


@pytest.mark.parametrize(
    ("language", "new", "chain", "hint", "tournament"),
    [
        ("ru", "паук 2 масти", "раздать, отменить", "Подсказка", "начать гонка 30 минут"),
        ("es", "araña dos palos", "repartir, deshacer", "pista", "empezar carrera 30 minutos"),
        (
            "pt_BR",
            "aranha dois naipes",
            "distribuir, desfazer",
            "dica",
            "comecar corrida 30 minutos",
        ),
        ("de", "Spinne zwei Farben", "geben, zurück", "Tipp", "starten Rennen 30 Minuten"),
    ],
)
async def test_each_languages_own_words_work(telegram, language, new, chain, hint, tournament):
    group, ann = club(telegram, "Ann")
    ann.speak(language)
    word = hint.casefold()
    await ann.say(f"/new {new} seed:{word}")
    await ann.say(chain)
    await ann.say(hint)
    game = await ann.game()
    assert (game.opening.suits, game.seed, game.history, game.hints) == (
        2,
        f"seed:{word}",
        "D U",
        1,
    )
    await ann.say(f"/tournament {tournament}", group)
    here = await group_of(telegram.store, Chat("telegram", str(group["id"]), True))
    terms = (await load_contest(telegram.store, here.tournament)).terms
    assert (terms.race, terms.length) == (True, 1800)
