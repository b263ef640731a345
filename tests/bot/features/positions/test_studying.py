"""A game from another app or from real cards, of which some cards may be unknown."""

from bot.play import Check, Export, NameCards, NewGame, Reason, Solve, StudyPosition, Uncounted
from engine.any_game import each_game
from engine.errors import NotUnseenError, TooManyNamedError
from engine.game import Game
from engine.moves import DEAL
from engine.tablefile import write_table
from engine.variants import SPIDER
from renderers.text import text_grid, text_list
from tests.support.tables import cards, played, short_win

REAL = Game.new(SPIDER, 4, "paste")


def study(text):
    return StudyPosition(next(each_game(text.encode())))


async def test_what_needs_the_hidden_cards_is_refused_while_they_are_unknown(ann):
    await ann.do(study(text_grid(REAL.view())))
    for action in (Check(), Solve(), Export()):
        assert await ann.refused(action) is Reason.CARDS_UNKNOWN


async def test_a_deal_waits_until_all_of_its_cards_are_named(ann):
    row, ace = REAL.position.stock[:10], cards("AS")
    await ann.do(study(text_list(REAL.view())))
    question = (await ann.deal()).game.question
    assert (question.is_deal, question.columns) == (True, tuple(range(10)))
    assert isinstance((await ann.act(NameCards(ace * 3))).error, NotUnseenError)
    assert (await ann.do(NameCards(row[:4]))).game.question.columns == tuple(range(4, 10))
    assert isinstance((await ann.act(NameCards(row))).error, TooManyNamedError)
    assert (await ann.do(NameCards(row[4:]))).game.question is None
    assert (await ann.game()).position.view() == REAL.play(DEAL).position.view()


async def test_a_position_spares_the_casual_game_and_adds_nothing_to_the_statistics(play, ann):
    casual, game = (await ann.do(NewGame(seed="a"))).game, short_win()
    await ann.do(study(write_table(played(game.restart(), game.actions()[:-3]))))
    won = await ann.move(*game.actions()[-3:])
    assert (won.view.won, won.game.uncounted_because) == (True, Uncounted.FROM_ELSEWHERE)
    assert (await ann.statistics()).tallies == {}
    assert await play.look(ann.user, casual.id) == casual


async def test_a_deal_that_was_studied_from_a_file_is_no_longer_fresh(ann):
    await ann.do(study('{"variant": "spider", "suits": 1, "seed": "seed:a"}'))
    assert (await ann.do(NewGame(seed="a"))).game.uncounted_because is Uncounted.PLAYED_BEFORE
