"""Tables in words, for a screen reader."""

from engine.variants import WISP
from tests.support.contests import club
from tests.support.tables import WINNING_SEED, careless_game, whole_table


async def test_the_text_board_has_suit_letters(chat):
    ann = chat.person()
    await ann.say("/new 4 pysol:1")
    answer = await ann.say("/board text")
    assert "2: (4 down) 10H" in answer.text
    assert answer.last.picture is None


async def test_a_spoken_board_names_the_turned_card_and_reads_one_column(chat):
    ann = chat.person()
    await ann.give(whole_table("2C QD | 8S", "9H", rest="KC", variant=WISP))
    await ann.say("/settings text")
    assert "Turned Queen of diamonds in column 1." in (await ann.say("/move 1 2")).text
    assert (await ann.say("/board 1")).text == "Column 1: 1 down, Queen of diamonds"
    assert "no column 9" in (await ann.say("/board 9")).text


async def test_text_boards_hold_for_every_table(chat):
    ann = chat.person()
    for text in ("/settings text", f"/new {WINNING_SEED}"):
        await ann.say(text)
    for text in ("/tutorial", "/solve", "/resign"):
        shown = (await ann.say(text)).messages
        assert not any(message.picture for message in shown)
        assert " down)" in "".join(message.text for message in shown)
    await ann.give(careless_game())
    await ann.say("/resign")
    review = (await ann.say("/review")).last
    assert (review.picture, "Accuracy" in review.text) == (None, True)


async def test_a_race_sends_a_text_board_to_whoever_prefers_one(chat):
    group, ann = club(chat, "Ann")
    await ann.say("/settings text")
    for text in ("/tournament start race seed:a", "/join", "/tournament go"):
        await ann.say(text, group)
    await chat.advance(1)
    assert "(5 down)" in (await chat.sent_to(ann))[-1].text
