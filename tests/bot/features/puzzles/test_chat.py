"""Puzzles on Telegram and on Discord."""

import re

from bot.play import Reason
from engine.rules import legal_moves
from tests.support.contests import DAY, club
from tests.support.internals import puzzle_in


async def puzzle_of(person):
    return puzzle_in(await person.saved())


async def test_a_puzzle_is_restarted_solved_and_followed_by_another(world):
    ann = world.person()
    casual = (await ann.say("/new seed:a")).last
    board, puzzle = (await ann.say("/puzzle")).last, await puzzle_of(ann)
    assert f"It can be done in {len(puzzle.line)} moves" in board.text
    board = (await ann.play([next(legal_moves(puzzle.position.face_up))])).last
    await ann.tap(board, "Restart")
    end = (await ann.play(puzzle.line)).last
    assert f"Solved in {len(puzzle.line) + 2} moves!" in end.text
    await ann.tap(end, "Next puzzle")
    assert await puzzle_of(ann) != puzzle
    assert (await ann.say("/games 1")).last.png == casual.png


async def test_a_group_races_on_one_puzzle_in_one_message(world):
    group, ann, bob, cy = club(world, "Ann", "Bob", "Cy")
    post = (await ann.say("/puzzle", group)).last
    assert not post.png
    for person, seconds in ((ann, 50), (bob, 20), (cy, 5)):
        board = (await person.tap(post, "Solve it")).last
        assert board.private
        await world.advance(seconds)
        if person is cy:
            await cy.say("/hint")
        await person.play((await puzzle_of(ann)).line)
        await world.advance(1)
    (shown,) = await world.posts(group)
    assert re.findall(r"(\d)\) (\w+) – (\S+),", shown.text) == [
        ("1", "Bob", "0:20"),
        ("2", "Ann", "0:50"),
    ]
    await world.advance(DAY)
    answer = await world.person("Dee").belong_to(group).tap(post, "Solve it")
    assert answer.refuses(Reason.RACE_OVER)
