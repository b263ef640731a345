"""Moves that are typed by their cards."""

import pytest

from engine import errors
from engine.moves import Move
from engine.notation import parse_moves
from tests.support.tables import table

VIEW = table("9S", "TS", "6H 5H", "6D", "QD", "JC", "JH", "", "3C").view()


def read(text):
    (step,) = parse_moves(text, 10)
    return step.resolve(VIEW)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("9S 10S", Move(0, 1, 1)),
        ("9♠ → 10♠", Move(0, 1, 1)),
        ("9s on ts", Move(0, 1, 1)),
        ("5 on 6", Move(2, 3, 1)),
        ("5 ONTO 6.", Move(2, 3, 1)),
        ("JH to QD", Move(6, 4, 1)),
        ("6H on the gap", Move(2, 7, 2)),
    ],
)
def test_a_move_is_read_by_its_cards(text, move):
    assert read(text) == move


def test_two_such_moves_are_offered_and_neither_is_played():
    with pytest.raises(errors.WhichMoveError) as raised:
        read("J on Q")
    assert (set(raised.value.moves), raised.value.is_ambiguous) == (
        {Move(5, 4, 1), Move(6, 4, 1)},
        True,
    )


def test_cards_in_the_wrong_order_are_not_played_but_the_other_way_is_offered():
    with pytest.raises(errors.WhichMoveError) as raised:
        read("10S on 9S")
    assert (raised.value.moves, raised.value.is_ambiguous) == ((Move(0, 1, 1),), False)


@pytest.mark.parametrize("text", ["3 9d", "9h 7"])
def test_a_card_beside_a_number_is_not_taken_for_columns_and_a_deal_or_a_hint(text):
    with pytest.raises(errors.WhichMoveError):
        read(text)
