"""What the chat asks and says about a game from elsewhere."""

from dataclasses import replace

from bot.chat.requests import Upload
from engine.cards import Suit, card_code
from engine.game import Game
from engine.moves import DEAL
from engine.tablefile import write_table
from engine.variants import RELAXED, SPIDER
from renderers.text import text_list
from tests.engine.pasting.writing import in_suits
from tests.support.tables import played, short_win

REAL = Game.new(SPIDER, 4, "paste")


async def test_a_dealt_row_is_named_in_parts_and_a_slip_loses_nothing(chat):
    ann, row = chat.person(), [card_code(card) for card in REAL.position.stock[:10]]
    await ann.paste(text_list(REAL.view()))
    board = (await ann.say("/deal")).last
    assert "Which card was dealt on column 1?" in board.text
    assert "Which card" not in (await ann.tap(board, "Back")).text
    await ann.say("/deal")
    assert "Every A♠ is already somewhere else" in (await ann.say("/move AS AS AS")).text
    board = (await ann.say(f"/move {' '.join(row[:4]).lower()}")).last
    assert "column 5?" in board.text
    assert "I need only 6 cards" in (await ann.say(f"/move {' '.join(row)}")).text
    assert (await ann.say(f"/move {', '.join(row[4:])}")).last.board.hint
    assert (await ann.game()).position.view() == REAL.play(DEAL).position.view()
    await ann.say("/undo")
    assert "dealt on column 1?" in (await ann.say("/redo")).text


async def test_a_file_with_every_card_is_checked_solved_and_sets_no_record(chat):
    ann, game = chat.person(), short_win()
    begun = played(game.restart(), game.actions()[:-3])
    await ann.upload(write_table(begun).encode())
    assert "can still be won" in (await ann.say("/check")).text
    board = (await ann.tap((await ann.say("/solve")).last, "⏩")).last
    text = (await ann.tap(board, "Play to here")).text
    assert ("You won" in text, "No record" in text) == (True, True)
    assert "Accuracy" in (await ann.say("/review")).text
    assert "not played yet" in (await ann.say("/stats")).text


async def test_a_rank_alone_names_a_card_of_the_one_suit_that_the_player_uses(chat):
    ann = chat.person()
    real = Game.from_table(in_suits(Game.new(SPIDER, 1, "paste").position, [Suit.HEARTS]))
    await ann.paste(text_list(real.view()))
    await ann.say("/deal")
    await ann.say("/move " + " ".join(card_code(card)[0] for card in real.position.stock[:10]))
    assert (await ann.game()).position.view() == real.play(DEAL).position.view()


async def test_words_that_come_with_a_file_are_read_with_it(chat):
    ann = chat.person()

    async def read():
        return text_list(REAL.view()).encode()

    await ann._send(replace(ann.request("/position relaxed"), upload=Upload(1, read)))
    assert (await ann.game()).position.variant == RELAXED
