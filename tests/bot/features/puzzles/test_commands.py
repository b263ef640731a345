"""What the chat says about a puzzle."""

import re

from bot.play import Reason
from engine.game import Game
from tests.support.internals import puzzle_in


async def test_a_solved_puzzle_and_the_statistics_give_the_rating(chat):
    ann = chat.person()
    await ann.say("/puzzle")
    assert "A puzzle has no deal" in (await ann.say("/deal")).text
    assert (await ann.say("/challenge")).refuses(Reason.NOT_IN_A_PUZZLE)
    end = (await ann.play(puzzle_in(await ann.saved()).line)).text
    rating = f"Puzzle rating: {(await ann.profile()).puzzle_rating}"
    assert "No way is shorter" in end
    assert rating in end
    assert rating in (await ann.say("/stats")).text


async def test_giving_up_shows_a_way_that_can_be_typed(chat):
    ann = chat.person()
    board = (await ann.say("/puzzle")).last
    puzzle = puzzle_in(await ann.saved())
    way = re.search("The shortest way: (.*)", (await ann.tap(board, "Give up")).text)[1]
    await ann.give(Game.from_table(puzzle.position))
    await ann.say(f"/move {way}")
    assert (await ann.game()).actions() == list(puzzle.line)


async def test_a_puzzle_solved_with_a_hint_says_what_that_cost(chat):
    ann = chat.person()
    await ann.say("/puzzle")
    await ann.say("/hint")
    assert "A hint counts as a miss" in (await ann.play((await ann.saved()).planned())).text
