from engine.any_game import each_game
from engine.pasting.unknown_cards import about_to_show, hidden_places, with_card_named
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
