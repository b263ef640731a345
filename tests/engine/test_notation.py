import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import errors
from engine.notation import format_chain, parse_moves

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
}


@pytest.mark.parametrize(("meaning", "text"), [(m, t) for m in FORMS for t in FORMS[m]])
def test_every_way_of_typing(meaning, text):
    assert format_chain(parse_moves(text, 10)) == meaning


def test_thirteen_columns_have_no_short_form():
    assert format_chain(parse_moves("12; 13 11; 0 1", 13)) == "12; 13 11; 10 1"
    with pytest.raises(errors.NoSuchColumnError):
        parse_moves("37", 13)


@pytest.mark.parametrize("text", ["37 2", "3 7 5 2", "3,7,5", "3,7 2", "3 7, 5, 2", "37 10"])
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


@settings(max_examples=400)
@given(st.text() | st.text("0123 ,;->xdu\n"), st.sampled_from([7, 10, 13]))
def test_any_text_is_refused_or_reads_back_the_same(text, columns):
    try:
        chain = parse_moves(text, columns)
    except errors.RefusalError:
        return
    assert parse_moves(format_chain(chain), columns) == chain
