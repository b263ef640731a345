"""A simulated player, who follows the coach but for one bad habit."""

from functools import cache

from bot.workers import searches
from engine.cards import suit_of
from engine.coaching import Habit
from engine.game import Game
from engine.lines import until_news
from engine.moves import DEAL
from engine.rules import can_deal, cards_taken, legal_moves
from engine.tactics.plans import view_after, views_along
from engine.variants import SPIDER
from tests.support.tables import played

_TURNS = 40


@cache
def game_with_habit(habit, seed, suits=2):
    game = Game.new(SPIDER, suits, seed)
    for turn in range(_TURNS):
        plan = _HABITS[habit](game, turn) if habit else None
        plan = plan or until_news(game.position, searches.hint(game.view()))
        if not plan or game.won:
            break
        game = played(game, plan)
    return game


def _deal_early(game, turn):
    """Deal after every third card that turns, whatever else could be done."""
    return [DEAL] if turn % 4 == 3 and can_deal(game.view()) else None


def _turning_moves(view):
    return [
        move
        for move in legal_moves(view.face_up)
        if move.count == len(view.face_up[move.source]) and view.face_down[move.source]
    ]


def _fill_gaps(game, _turn):
    """Follow the coach until a column is empty, and then fill it with cards that must stay."""
    plan = until_news(game.position, searches.hint(game.view()))
    for done, view in enumerate(views_along(game.view(), plan)[:-1]):
        for move in legal_moves(view.face_up):
            if move.target in view.gaps and move.count < len(view.face_up[move.source]):
                filled = view_after(view, move)
                if all(other.source != move.target for other in legal_moves(filled.face_up)):
                    return [*plan[:done], move]
    return plan


def _build_off_suit(game, _turn):
    """Turn a card by putting the cards on it onto another suit, whenever that can be done."""
    view = game.view()
    return [
        move
        for move in _turning_moves(view)
        if move.target not in view.gaps
        and suit_of(view.face_up[move.target][-1]) != suit_of(cards_taken(view, move)[0])
    ][:1]


_HABITS = {
    Habit.EARLY_DEAL: _deal_early,
    Habit.LOST_GAP: _fill_gaps,
    Habit.OFF_SUIT: _build_off_suit,
}
