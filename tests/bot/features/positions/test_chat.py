"""A game from another app or from real cards, on Telegram and on Discord."""

from bot.play import Reason
from engine.cards import card_name, rank_name, rank_of
from engine.game import Game
from engine.moves import DEAL
from engine.tablefile import write_table
from engine.variants import SPIDER
from renderers.text import text_grid, text_list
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
