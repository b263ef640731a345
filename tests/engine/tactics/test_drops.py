import pytest

from engine import errors
from engine.moves import Move
from engine.rules import best_place, legal_moves
from engine.tactics.carrying import carry
from engine.tactics.drops import best_drop, drops
from tests.support.tables import table, won_game


def test_the_drops_of_one_move_are_exactly_the_legal_moves_and_a_tap_agrees_with_typing():
    game = won_game().restart()
    for action in won_game().actions():
        view = game.view()
        assert {drop.move for drop in drops(view) if drop.cost == 1} == set(
            legal_moves(view.face_up)
        )
        for source in {drop.move.source for drop in drops(view)}:
            try:
                typed = best_place(view, source)
            except errors.NoPlaceError:
                continue
            assert best_drop(view, source, typed.count) == typed
        game = game.play(action)


def test_a_mixed_sequence_costs_what_its_carry_takes_and_needs_room():
    view = table("2C | 9D 8C", "TS", "", "").view()
    costs = {drop.move: drop.cost for drop in drops(view)}
    assert costs[Move(0, 1, 2)] == len(carry(view, Move(0, 1, 2))) == 3
    assert costs[Move(0, 3, 2)] == 3
    with pytest.raises(errors.MixedSuitsError):
        best_drop(table("2C | 9D 8C", "TS").view(), 0, 2)


def test_a_whole_column_may_be_dropped_into_a_gap_but_is_not_sent_there():
    view = table("9D", "").view()
    assert Move(0, 1, 1) in [drop.move for drop in drops(view)]
    with pytest.raises(errors.NoPlaceError):
        best_drop(view, 0, 1)
