"""/move, /deal, /undo, /collect and /score."""

import pytest

from bot.play import Reason
from engine.scoring import Scoring
from engine.variants import WISP
from tests.support.contests import club
from tests.support.internals import action_command
from tests.support.tables import RUN, WINNING_SEED, column, nearly_won, whole_table, won_game


def points(text):
    """The items of an itemised score, and its total."""
    *items, total = (int(line.rpartition(": ")[2]) for line in text.splitlines() if ": " in line)
    return items, total


async def test_each_move_of_a_game_is_typed_as_the_bot_writes_it_and_the_score_adds_up(chat):
    ann, game = chat.person(), won_game().restart()
    answer = await ann.say(f"/new {WINNING_SEED}")
    for number, action in enumerate(won_game().actions()):
        assert "You won" not in answer.text
        if number == 40:
            await chat.advance(100)
        answer = await ann.say(action_command(game.view(), action))
        game = game.play(action)
        assert answer.last.board.view.face_up == game.view().face_up
    items, total = points(answer.text.partition("You won!")[2].partition("No record")[0])
    assert items == [800, -game.moves, 1000, 2800]
    assert sum(items) == total
    assert f"Total: {total}" in (await ann.say("/score")).text


async def test_a_quick_windows_win_is_praised(chat):
    ann = chat.person()
    await ann.give(nearly_won(Scoring.WINDOWS))
    answer = await ann.say("/move 2 1, d")
    assert "under 100 moves" in answer.text
    assert points(answer.text.partition("Superb!")[2]) == ([500, 800, -1], 1299)


async def test_deal_with_no_game_starts_one_and_other_commands_offer_to(chat):
    ann = chat.person()
    for command in ("/move 3 7", "/hint", "/undo", "/board", "/score", "/export", "/resign"):
        assert (await ann.say(command)).refuses(Reason.NO_GAME)
    await ann.say("/deal")
    assert (await ann.game()).view().deals_left == 5


async def test_undo_takes_a_number_and_says_how_many_moves_went(chat):
    ann = chat.person()
    await ann.say("/new seed:a")
    await ann.say("/move d, d, d")
    assert "Took back 3 moves" in (await ann.say("/undo 9")).text
    assert (await ann.say("/redo")).last.board.view.deals_left == 4
    assert "not a number" in (await ann.say("/undo lots")).text


async def test_a_whole_column_sent_to_a_gap_asks_how_many(chat):
    ann = chat.person()
    await ann.give(whole_table("9S 8S 7S", "", "KS", "KH", "KD", "KC", rest="QC", variant=WISP))
    question = await ann.say("/move 1 2")
    assert "how many" in question.text
    await ann.tap(question.last, "1→2 8♠")
    assert column(await ann.game(), 2) == "8S 7S"


async def test_mixed_suits_are_carried_for_their_real_price_and_undone_in_one_tap(chat):
    ann = chat.person()
    game = whole_table("2D | 9S 8H 7S", "TD", "", "8C", "KS", "KH", rest="KC", variant=WISP)
    await ann.give(game)
    answer = await ann.say("/move 1 2")
    assert (column(await ann.game(), 2), (await ann.game()).moves) == ("TD 9S 8H 7S", 5)
    board = (await ann.tap(answer.last, "Undo")).last
    assert (await ann.game()).position == game.position
    await ann.tap(board, "1⇒2 9♠")
    assert column(await ann.game(), 2) == "TD 9S 8H 7S"


@pytest.mark.parametrize("typed", [True, False])
async def test_a_deal_refused_for_gaps_offers_to_fill_them(chat, typed):
    ann = chat.person()
    board = await ann.give(
        whole_table("9S 8S", "", "", "KS", "KH", "KD", stock="2S 2H", rest="KC", variant=WISP)
    )
    refusal = await (ann.say("/deal") if typed else ann.tap(board, "Deal"))
    assert "columns 2, 3 are empty" in refusal.text
    await ann.tap(refusal.last, "Fill the gaps")
    game = await ann.game()
    assert (game.moves, game.position.stock) == (3, ())


async def test_sun_keeps_runs_until_they_are_collected(chat):
    ann = chat.person()
    start = whole_table(
        RUN,
        RUN,
        RUN[3:],
        "5S | KS",
        "KS QS JS TS 9S 8S 7S 6S 4S 3S 2S AS",
        suits=1,
        scoring=Scoring.SUN,
    )
    await ann.give(start)
    question = await ann.say("/collect")
    await ann.tap(question.last, "Collect 2")
    assert column(await ann.game(), 2) == ""
    assert "Column 3 does not end" in (await ann.say("/collect 3")).text
    await ann.say("/collect")
    assert column(await ann.game(), 1) == ""


async def test_a_dead_game_says_so_and_can_still_be_undone(chat):
    ann = chat.person()
    twos = ("2S", "2H", "2D", "2C", "4S", "4H")
    await ann.give(whole_table(*twos, stock="KS KH KD KC 9S 9H 9D", rest="4D", variant=WISP))
    answer = await ann.say("/deal")
    assert "No moves left" in answer.text
    answer = await ann.say("/hint")
    assert "No moves left" in answer.text
    assert "No moves left" not in (await ann.tap(answer.last, "Undo")).text


async def test_a_ranked_undo_that_is_refused_says_why(chat):
    group, ann = club(chat, "Ann")
    for text in ("/tournament start", "/join", "/deal"):
        await ann.say(text, group)
    for text in ("/undo", "/move u"):
        assert "can't cross" in (await ann.say(text)).text
