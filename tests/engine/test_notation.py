import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import errors
from engine.cards import parse_card
from engine.notation import TypedMove, format_chain, parse_moves

FORMS = {
    "3 7": [
        *("3 7", "3-7", "3>7", "3->7", "3→7", "3 to 7", "3,7", "37", "3, 7", " 3 TO  7 ", "3to7"),
        *("3\xa07", "3–7", "3 — 7.", "3—>7", "٣ ٧", "３７", "३ ७", "\u200f3 7", "3\ufe0f\u20e3 7"),
    ],
    "3 7 x2": ["3 7 2", "3 7 x2", "3 7 X 2", "3-7 2", "37x2", "3,7 x2", "3 7 ×2"],
    "3 7 x12": ["3 7 12"],
    "3": ["3", "3."],
    "10": ["10", "0"],
    "3 10": ["30", "310", "3 0", "3 10"],
    "10 3": ["03", "103", "10 3"],
    "10 1": ["101"],
    "1 10": ["110"],
    "1 2": ["12"],
    "3 7; 5 2; d": ["3 7, 5 2, d", "37 52 d", "3 7\r\n5 2\nD", "3,7; 5,2; deal", "3-7 5-2 d;"],
    "3 7; 1 2": ["37 12", "37,12"],
    "3; 5 2": ["3, 5 2", "3; 52"],
    "u; h": ["u h", "Undo, hint."],
    "u; 3": ["u, 3", "undo\n3"],
    "u; 3 7": ["u 3 7", "u 37"],
    "3 7; d": ["3 7 d", "37d"],
}


@pytest.mark.parametrize(("meaning", "text"), [(m, t) for m in FORMS for t in FORMS[m]])
def test_every_way_of_typing(meaning, text):
    assert format_chain(parse_moves(text, 10)) == meaning


def test_thirteen_columns_have_no_short_form():
    assert format_chain(parse_moves("12; 13 11; 0 1", 13)) == "12; 13 11; 10 1"
    with pytest.raises(errors.NoSuchColumnError):
        parse_moves("37", 13)


@pytest.mark.parametrize(
    "text",
    ["37 2", "3 7 5 2", "3,7,5", "3,7 2", "3 7, 5, 2", "37 10", "undo 3", "u3", "d 2", "3 7 r 10"],
)
def test_two_readings_are_both_named_and_each_reads_one_way(text):
    with pytest.raises(errors.AmbiguousError) as caught:
        parse_moves(text, 10)
    first, second = caught.value.readings
    assert first != second
    assert [format_chain(parse_moves(reading, 10)) for reading in (first, second)] == [
        first,
        second,
    ]


@pytest.mark.parametrize("text", ["", ".", "9s", "3 to", "-3", "3.7", "x2", "3 12", "3 37", "3752"])
def test_other_text_is_refused(text):
    with pytest.raises((errors.NotAMoveError, errors.NoSuchColumnError)):
        parse_moves(text, 10)


@pytest.mark.parametrize("text", ["7h", "3D", "10h", "3 7, 4d"])
def test_a_card_is_not_taken_for_a_column_and_a_hint_or_a_deal(text):
    with pytest.raises(errors.NotAMoveError):
        parse_moves(text, 10)


@pytest.mark.parametrize("text", ["3→7 9♦", "3>7 9d", "3->7 9D", "3-7 9♦️", "3 7 9d", "3 to 7 9♦"])
def test_a_label_names_its_card_by_sign_or_letter(text):
    assert parse_moves(text, 10) == [TypedMove(2, 6, top=parse_card("9D"))]


@settings(max_examples=400)
@given(st.text() | st.text("0123 ,;->xdu\n"), st.sampled_from([7, 10, 13]))
def test_any_text_is_refused_or_reads_back_the_same(text, columns):
    try:
        chain = parse_moves(text, columns)
    except errors.RefusalError:
        return
    assert parse_moves(format_chain(chain), columns) == chain
