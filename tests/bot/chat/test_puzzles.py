"""Puzzles in the chat: alone, and as a group's race."""

import re

from bot.contests.puzzle_races import load_race
from bot.deals.puzzles import find_puzzle
from engine.game import Game
from engine.rules import legal_moves
from tests.support.contests import DAY, club


async def puzzle_of(person):
    return find_puzzle((await person.saved()).puzzle.puzzle)


def rating_in(text):
    return int(re.search(r"Puzzle rating: (\d+)", text)[1])


async def test_solving_raises_the_rating_which_picks_a_harder_one(world):
    ann = world.person()
    await ann.say("/new seed:a")
    await ann.say("/deal")
    casual = await ann.game()
    board, ratings = (await ann.say("/puzzle")).last, []
    for _ in range(4):
        puzzle = await puzzle_of(ann)
        assert f"It can be done in {len(puzzle.line)} moves" in board.text
        end = (await ann.play(puzzle.line)).last
        assert "No way is shorter" in end.text
        ratings.append((puzzle.rating, rating_in(end.text)))
        board = (await ann.tap(end, "Next puzzle")).last
    assert ratings[0][0] < ratings[-1][0]
    assert 1000 < ratings[0][1] < ratings[-1][1] == rating_in((await ann.say("/stats")).text)
    await ann.say("/games 1")
    assert await ann.game() == casual


async def test_any_line_counts_and_nothing_that_sees_hidden_cards_is_allowed(world):
    ann = world.person()
    board = (await ann.say("/puzzle")).last
    puzzle = await puzzle_of(ann)
    assert "A puzzle has no deal" in (await ann.say("/deal")).text
    for command in ("/check", "/solve", "/export", "/finish", "/challenge"):
        assert "not for puzzles" in (await ann.say(command)).text
    board = (await ann.play([next(legal_moves(puzzle.position.face_up))])).last
    await ann.tap(board, "Restart")
    await ann.say("/puzzle")
    assert await puzzle_of(ann) == puzzle
    text = (await ann.play(puzzle.line)).text
    assert f"Solved in {len(puzzle.line) + 2} moves!" in text
    assert rating_in(text) > 1000


async def test_giving_up_shows_a_way_that_can_be_typed_and_a_hint_counts_as_a_miss(world):
    ann = world.person()
    board = (await ann.say("/puzzle")).last
    puzzle, text = await puzzle_of(ann), (await ann.tap(board, "Give up")).text
    assert rating_in(text) < 1000
    way = re.search("The shortest way: (.*)", text)[1]
    await ann.give(Game.from_table(puzzle.position))
    await ann.say(f"/move {way}")
    assert (await ann.game()).actions() == list(puzzle.line)

    await ann.say("/puzzle")
    await ann.say("/hint")
    solved = (await ann.play((await ann.saved()).planned())).text
    assert "A hint counts as a miss" in solved
    assert rating_in(solved) < rating_in(text)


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
    await bob.tap((await bob.say("/forget")).last, "Erase")
    race = await load_race(world.store, (await ann.saved()).puzzle.race)
    assert [runner.name for runner in race.runners.values()] == ["Ann", "Cy"]
    await world.advance(DAY)
    assert "race is over" in (await bob.tap(post, "Solve it")).text
