"""A game from another app or from real cards, on Telegram and on Discord."""

import pytest

from bot.play import Reason
from engine.cards import card_code, card_name, rank_name, rank_of
from engine.game import Game
from engine.moves import DEAL
from engine.tablefile import write_table
from engine.variants import SPIDER
from renderers.text import text_grid, text_list
from tests.engine.pasting.examples import (
    CLUBS_AND_DIAMONDS,
    EVERY_CARD_KNOWN,
    LATE,
    OTHER_FILES,
    REFUSED,
    SOME_UNKNOWN,
)
from tests.support.internals import MAX_UPLOAD
from tests.support.tables import played, short_win

REAL = Game.new(SPIDER, 4, "paste")


async def name(person, board, card):
    """With buttons alone."""
    if card_name(card) not in board.buttons:
        board = (await person.tap(board, rank_name(rank_of(card)))).last
    return (await person.tap(board, card_name(card))).last


async def test_a_pasted_position_gets_advice_and_asks_for_each_card_that_shows(world):
    ann, real = world.person(), REAL
    await ann.say("/new seed:a")
    await ann.say("/deal")
    casual = await ann.game()
    board = (await ann.paste(f"```\n{text_grid(real.view())}\n```")).last
    assert "tell me each card" in board.text
    assert (await ann.say("/check")).refuses(Reason.CARDS_UNKNOWN)
    for _ in range(3):
        assert "Hint:" in board.text
        plan = (await ann.saved()).planned()
        board = (await ann.play(plan)).last
        real = played(real, plan)
        if plan[-1] == DEAL:
            break
        column = plan[-1].source
        assert f"Which card turned up in column {column + 1}?" in board.text
        board = await name(ann, board, real.position.face_up[column][0])
        assert (await ann.game()).position.view() == real.position.view()
    await ann.say("/games 1")
    assert await ann.game() == casual


async def test_a_wrong_position_is_explained_and_the_last_one_stays(world):
    ann, text = world.person(), text_list(REAL.view())
    await ann.paste(text)
    before = await ann.saved()
    answer = await ann.paste(text.replace("3: (5 down)", "3: (5 down) @all"))
    assert answer.text.startswith("Line 4: “@\u2060all” is not a card")
    assert "over the limit of 50 kB" in (await ann.upload(b" " * (MAX_UPLOAD + 1))).text
    assert "not valid JSON" in (await ann.upload(b"{")).text
    assert await ann.saved() == before


async def test_a_file_with_every_card_is_taken_up_where_it_stopped(world):
    ann, game = world.person(), short_win()
    begun = played(game.restart(), game.actions()[:-3])
    assert "Every card is known" in (await ann.upload(write_table(begun).encode())).text
    assert (await ann.game()).position == begun.position


@pytest.mark.parametrize("examples", [EVERY_CARD_KNOWN, SOME_UNKNOWN], ids=["known", "unknown"])
async def test_each_way_of_writing_gives_the_table_that_is_meant(world, examples):
    ann = world.person()
    for way, (text, position) in examples.items():
        answer = await ann.paste(text)
        assert ("Every card is known" in answer.text) == (examples is EVERY_CARD_KNOWN), way
        assert (await ann.game()).position.view() == position.view(), way


async def test_what_cannot_be_read_is_named_and_changes_nothing(world):
    ann = world.person()
    await ann.paste(f"{LATE}\nstock: TS 9S 8S 7S 6S 5S 4S 3S 2S AS")
    before = await ann.saved()
    for slip, (text, cause) in REFUSED.items():
        assert cause in (await ann.paste(text)).text.replace("\u2060", ""), slip
    for data in [*OTHER_FILES.values(), OTHER_FILES["a PNG"].ljust(MAX_UPLOAD + 1)]:
        assert "saved games. Type the position" in (await ann.upload(data)).text
    assert await ann.saved() == before


async def test_a_game_in_clubs_and_diamonds_is_shown_named_and_advised_in_them(world):
    ann, real = world.person(), Game.from_table(CLUBS_AND_DIAMONDS)
    board = (await ann.paste(text_list(real.view()))).last
    shown = board.text + "".join(board.buttons)
    assert "Spider, 2 suits" in shown
    assert {*shown} & {*"♠♥♦♣"} in ({"♣"}, {"♦"}, {"♣", "♦"})
    await ann.say("/deal")
    assert "This position has no ♥" in (await ann.say("/move 7H")).text
    row = " ".join(map(card_name, real.position.stock[:10]))
    assert "Hint:" in (await ann.say(f"/move {row}")).text
    assert (await ann.game()).position.view() == real.play(DEAL).position.view()
    assert (
        "1: (5 down) "
        + " ".join(
            card_code(card).replace("T", "10") for card in real.play(DEAL).position.face_up[0]
        )
        in (await ann.say("/board text")).text
    )


async def test_a_pysol_number_is_dealt_as_its_status_bar_shows_it(world):
    ann = world.person()
    await ann.say("/new spider 4 pysol:#14934")
    assert await ann.game() == Game.new(SPIDER, 4, "pysol:14934")


async def test_a_count_after_undo_and_a_card_are_not_played_as_columns(world):
    ann = world.person()
    await ann.say("/new seed:a")
    await ann.say("/deal")
    before = await ann.game()
    assert "could mean “u; u” or “u; 2”" in (await ann.say("/move undo 2")).text
    assert "can't read “3d” as a move" in (await ann.say("/move 3D")).text
    assert await ann.game() == before
