from bot.features.puzzles.records.collection import find_puzzle, puzzle_ids
from engine.search.shortest import shortest

PUZZLES = list(map(find_puzzle, puzzle_ids()))


def test_the_search_finds_each_length_again_or_says_that_it_has_no_room():
    for puzzle in PUZZLES[::20]:
        view = puzzle.position.view()
        assert len(shortest(puzzle.aim, view, view, 60_000).line) == len(puzzle.line)
    longest = max(PUZZLES, key=lambda puzzle: puzzle.rating)
    assert shortest(longest.aim, *[longest.position.view()] * 2, 100) is None
