"""Puzzles played alone, and their rating."""

from bot.play import (
    Check,
    Export,
    Finish,
    Hint,
    MakeChallenge,
    MakeMoves,
    NewGame,
    NextPuzzle,
    Reason,
    Resign,
    Restart,
    Solve,
)
from engine.errors import NoDealInPuzzleError
from engine.moves import DEAL
from engine.rules import legal_moves
from tests.support.internals import puzzle_in


async def choose_puzzle(player):
    await player.do(NextPuzzle())
    return puzzle_in(await player.saved())


async def test_solving_raises_the_rating_which_picks_a_harder_one(play, ann):
    await ann.do(NewGame(seed="a"))
    casual = (await ann.deal()).game
    difficulties, ratings = [], []
    for _ in range(4):
        puzzle = await choose_puzzle(ann)
        state = (await ann.move(*puzzle.line)).game.puzzle
        assert (state.is_solved, state.par) == (True, len(puzzle.line))
        difficulties.append(puzzle.rating)
        ratings.append(state.rating)
    assert difficulties[0] < difficulties[-1]
    assert 1000 < ratings[0] < ratings[-1] == (await ann.profile()).puzzle_rating
    assert await play.look(ann.user, casual.id) == casual


async def test_a_puzzle_allows_no_deal_and_nothing_that_sees_hidden_cards(ann):
    await ann.do(NextPuzzle())
    assert isinstance((await ann.act(MakeMoves([DEAL]))).error, NoDealInPuzzleError)
    for action in (Check(), Solve(), Export(), Finish(), MakeChallenge()):
        assert await ann.refused(action) is Reason.NOT_IN_A_PUZZLE


async def test_a_puzzle_stays_until_it_is_done_and_a_longer_line_counts(ann):
    puzzle = await choose_puzzle(ann)
    await ann.move(next(legal_moves(puzzle.position.face_up)))
    await ann.do(Restart())
    assert await choose_puzzle(ann) == puzzle
    solved = await ann.move(*puzzle.line)
    assert solved.view.moves == len(puzzle.line) + 2
    assert solved.game.puzzle.rating > 1000


async def test_giving_up_and_taking_a_hint_each_count_as_a_miss(ann):
    await ann.do(NextPuzzle())
    given_up = (await ann.do(Resign())).game.puzzle
    await ann.do(NextPuzzle())
    hinted = (await ann.move(*(await ann.do(Hint())).plan)).game.puzzle
    assert (given_up.is_solved, hinted.is_solved) == (False, True)
    assert hinted.rating < given_up.rating < 1000
