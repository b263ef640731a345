"""What /check, /solve, /review and /replay say and offer."""

import re
from dataclasses import replace
from io import BytesIO

from PIL import Image

from engine.game import MAX_MOVES
from engine.moves import DEAL
from tests.support.contests import win
from tests.support.tables import WINNING_SEED, careless_game, dead_end, played, short_win, won_game


async def test_go_back_says_first_what_it_costs(chat):
    ann = chat.person()
    warning = (await ann.tap(await ann.give(dead_end()), "Go back")).last
    assert "set no record" in warning.text
    assert (await ann.look()).counts_for_records
    assert "can no longer be won: I tried every move" in (await ann.tap(warning, "Go back")).text


async def test_a_solution_is_stepped_to_its_end_and_played(chat):
    ann = chat.person()
    await ann.say("/new wisp 2")
    board = (await ann.say("/solve")).last
    assert "A win in" in board.text
    while ";" in board.text.partition("\n")[2]:
        board = (await ann.tap(board, "⏩")).last
    board = [board, *(await ann.tap(board, "⏩")).messages][-1]
    assert (await ann.tap(board, "Play to here")).last.board.view.won
    assert "fewest" not in (await ann.say("/stats")).text
    assert "par is" in (await ann.say("/review")).text


async def test_solve_names_the_limit_on_moves(chat):
    ann = chat.person()
    await ann.give(replace(short_win().restart(), moves=MAX_MOVES - 10))
    assert f"limit of {MAX_MOVES} moves" in (await ann.say("/solve")).text


async def test_a_review_shows_the_costliest_choices_and_each_can_be_played_on_from(chat):
    ann, game = chat.person(), careless_game(needless_deals=(2, 5))
    await ann.give(game)
    await ann.say("/resign")
    review = (await ann.say("/review")).last
    assert review.picture
    assert re.search(r"Accuracy: \d+%.*\nYour chance began at \d+%. Luck: ", review.text)
    deal = r"\) Move \d+, Deal, took it from \d+% to \d+%. Better: turn the card in column \d+.*"
    assert re.search(deal + r"\)\. That shows another card before the deal\.", review.text)
    assert len(review.buttons) == 3
    for label in review.buttons:
        board = (await ann.tap(review, label)).last
        actions = game.actions()[: int(label.split()[-1]) - 1]
        assert (await ann.game()).position == played(game.restart(), actions).position
        assert board.board.hint
        assert "No record" in board.text
    await ann.give_streak()
    await ann.say("/new spider 1")
    await ann.play([DEAL])
    question = (await ann.tap(review, "Play on")).last
    assert "ends your streak of 1 win." in question.text
    assert (await ann.tap(question, "Play on")).last.board.hint


async def test_a_whole_games_replay_has_every_move_and_is_small_enough_to_send(chat):
    ann = chat.person()
    await ann.say(f"/new {WINNING_SEED}")
    gif = (await ann.tap((await win(ann)).last, "Replay")).last.file
    assert len(gif) < 5_000_000
    assert Image.open(BytesIO(gif)).n_frames == won_game().moves + 1
