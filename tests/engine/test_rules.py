import pytest

from engine import errors
from engine.cards import Suit
from engine.moves import DEAL, Collect, Move
from engine.notation import parse_moves
from engine.scoring import Scoring
from engine.variants import RELAXED, SPIDERETTE
from tests.support.tables import RUN, cards, column, table

ROW = "2D " * 10
ALMOST = RUN.removesuffix(" AS")


def move(game, text):
    (typed,) = parse_moves(text, game.opening.variant.columns)
    return game.play(typed.resolve(game.view()))


def test_a_card_goes_on_any_suit_one_rank_higher():
    assert column(move(table("8S", "9H"), "1 2"), 2) == "9H 8S"


@pytest.mark.parametrize("columns", [("8S", "8H"), ("8S", "TS"), ("KS", "AS"), ("KH", "AS")])
def test_any_other_rank_is_refused_and_nothing_goes_on_an_ace(columns):
    with pytest.raises(errors.WrongRankError):
        move(table(*columns), "1 2")


def test_the_targets_rank_picks_the_lower_part_of_a_run():
    game = move(table("9S 8S 7S 6S", "8H"), "1 2")
    assert (column(game, 1), column(game, 2)) == ("9S 8S", "8H 7S 6S")


@pytest.mark.parametrize("text", ["1 2", "1 2 3"])
def test_a_mixed_suit_sequence_names_the_cards_where_it_breaks(text):
    with pytest.raises(errors.MixedSuitsError) as caught:
        move(table("8S 7H 6H", "9S"), text)
    assert (caught.value.under, caught.value.card) == cards("8S 7H")


def test_cards_out_of_sequence_do_not_move_together():
    with pytest.raises(errors.BrokenRunError):
        move(table("8S 6S", ""), "1 2 2")


@pytest.mark.parametrize("count", [0, -1, 2])
def test_a_face_down_card_never_moves(count):
    with pytest.raises(errors.BadCountError):
        table("9S | 8S", "").play(Move(0, 1, count))


@pytest.mark.parametrize("stock", ["", ROW])
def test_any_run_enters_a_gap_with_or_without_a_stock(stock):
    game = move(table("2H | KS QS", "", stock=stock), "1 2")
    assert (column(game, 1), column(game, 2)) == ("2H", "KS QS")


def test_a_whole_column_needs_a_count_to_enter_a_gap():
    with pytest.raises(errors.HowManyError):
        move(table("5S 4S", ""), "1 2")
    assert column(move(table("5S 4S", ""), "1 2 x1"), 2) == "4S"


def test_twins_never_force_a_guess():
    game = move(table("2S | 7S", "3S | 7S", "8S", "8S"), "2 4")
    assert [column(game, n) for n in (1, 2, 3, 4)] == ["7S", "3S", "8S", "8S 7S"]


@pytest.mark.parametrize(
    ("others", "target"), [(("", "8H", "8S"), 4), (("", "8H", "2S"), 3), (("", "2H", "2S"), 2)]
)
def test_the_best_place_is_same_suit_then_any_suit_then_a_gap(others, target):
    assert column(move(table("2D | 7S 6S", *others), "1"), target).endswith("7S 6S")


def test_a_run_with_no_place_is_refused():
    with pytest.raises(errors.NoPlaceError):
        move(table("7S 6S", ""), "1")


def test_a_completed_run_leaves_and_uncovers_a_card():
    game = move(table(f"3H | {ALMOST}", "AS"), "2 1")
    assert (column(game, 1), game.position.removed) == ("3H", (Suit.SPADES,))


def test_the_last_run_wins_once_by_a_move_or_by_a_deal():
    for game in (
        move(table(ALMOST, "AS", rest=""), "2 1"),
        table(ALMOST, stock="AS", rest="", variant=RELAXED).play(DEAL),
    ):
        assert game.won
        for again in (game.undo, lambda game=game: game.play(DEAL)):
            with pytest.raises(errors.GameOverError):
                again()


def test_a_short_deal_goes_to_the_leftmost_columns():
    game = table(stock="2S 3S 4S", variant=SPIDERETTE).play(DEAL)
    assert [column(game, n) for n in (1, 2, 3, 4)] == ["KC 2S", "KC 3S", "KC 4S", "KC"]
    with pytest.raises(errors.EmptyStockError):
        game.play(DEAL)


def test_gaps_block_the_deal_except_in_relaxed():
    with pytest.raises(errors.GapsError) as caught:
        table("", "2S 3S 4S", "", stock=ROW).play(DEAL)
    assert caught.value.columns == (0, 2)
    assert column(table("", "2S 3S", stock=ROW, variant=RELAXED).play(DEAL), 1) == "2D"


def test_too_few_cards_to_fill_the_gaps_do_not_lock_the_game():
    assert column(table("", stock=ROW).play(DEAL), 1) == "2D"


def test_sun_keeps_a_run_until_it_is_collected():
    game = move(table(f"3H | {ALMOST}", "AS", scoring=Scoring.SUN), "2 1")
    assert column(game, 1) == RUN
    assert column(game.play(Collect(0)), 1) == "3H"
    with pytest.raises(errors.NothingToCollectError):
        game.play(Collect(2))


def test_undo_crosses_a_deal_that_completed_two_runs_and_turned_a_card():
    start = table(f"3H | {ALMOST}", f"5D {ALMOST}", stock="AS AS" + " 2D" * 8)
    dealt = start.play(DEAL)
    assert len(dealt.position.removed) == 2
    assert dealt.undo().position == start.position
    assert dealt.undo().redo().position == dealt.position


def test_another_move_after_an_undo_ends_the_redo():
    game = move(move(table("8S", "9H", "9D"), "1 2").undo(), "1 3")
    with pytest.raises(errors.NothingToRedoError):
        game.redo()
