import pytest

from engine.any_game import each_game
from engine.cards import Suit, parse_card, suit_of
from engine.moves import DEAL
from engine.pasting.unknown_cards import about_to_show, candidates, hidden_places, with_card_named
from renderers.text import text_list
from tests.support.tables import won_game


def test_naming_each_card_as_it_shows_plays_the_real_game():
    real = won_game().restart()
    (table,) = each_game(text_list(real.position.view()).encode())
    game, hidden = table.game, [c for p in (*real.opening.face_down, real.opening.stock) for c in p]
    for action in won_game().actions():
        unnamed = hidden_places(game.opening, game.position)
        while showing := about_to_show(game, [action], unnamed):
            game = with_card_named(game, showing[0].place, hidden[showing[0].place], unnamed)
            unnamed.remove(showing[0].place)
        game, real = game.play(action), real.play(action)
        assert game.position.view() == real.position.view()
    assert game.opening == real.opening


@pytest.mark.parametrize("second", ["7H", "7D", "7S"])
def test_a_second_suit_that_has_not_shown_yet_may_be_any(second):
    columns = "\n".join(f"{n}: ? ? {n + 1}C" for n in range(1, 8))
    (table,) = each_game(f"wisp, 2 suits\n{columns}".encode())
    unnamed, card = set(table.unknown), parse_card(second)
    assert {suit_of(card) for card in candidates(table.game, unnamed)} == set(Suit)
    place = about_to_show(table.game, [DEAL], unnamed)[0].place
    game = with_card_named(table.game, place, card, unnamed)
    assert {suit_of(c) for c in candidates(game, unnamed - {place})} == {Suit.CLUBS, suit_of(card)}
    assert game.play(DEAL).position.face_up[0][-1] == card
