from hypothesis import given, settings
from hypothesis import strategies as st

from engine.moves import Move
from engine.tactics.carrying import carries, carry
from engine.tactics.merits import after
from tests.support.tables import RUN, played, table


def test_one_gap_carries_two_runs_and_two_gaps_four():
    for gaps, cards, moves in [(1, "9S 8H", 3), (2, "9S 8H 7S 6H", 9), (1, "9S 8H 7S", 0)]:
        view = table(f"2D | {cards}", "TD", *[""] * gaps).view()
        assert len(carry(view, Move(0, 1, len(cards.split())))) == moves


def test_a_spare_card_serves_as_well_as_a_gap():
    assert carry(table("2D | 9S 8H", "TD", "9C").view(), Move(0, 1, 2)) == [
        Move(0, 2, 1),
        Move(0, 1, 1),
        Move(2, 1, 1),
    ]


def test_it_stops_when_a_run_is_completed_on_the_way():
    game = table("2D | 2H AS", "3D", RUN[:-3])
    assert carry(game.view(), Move(0, 1, 2)) == [Move(0, 2, 1)]


@settings(max_examples=150)
@given(
    suits=st.text("SHD", min_size=2, max_size=8),
    others=st.lists(st.sampled_from(["", "", *(f"{rank}C" for rank in "456789TJ")]), max_size=6),
    under=st.sampled_from(["", "2D |", "2D"]),
)
def test_every_carry_is_legal_and_leaves_the_rest_as_it_was(suits, others, under):
    cards = " ".join(rank + suit for rank, suit in zip("T9876543", suits, strict=False))
    game = table(f"{under} {cards}", *others)
    for move, steps in carries(game.view()):
        expected = after(game.position.face_up, move)
        reached = played(game, steps).position.face_up
        turned = game.position.face_down[0] if not expected[0] else ()
        assert reached == (expected[0] + turned, *expected[1:])
