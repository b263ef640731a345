import pytest

from bot.features.positions.text import position_fault_text
from engine.any_game import PositionError, TableFileError, each_game
from engine.pasting import typed_positions
from engine.pasting.layouts import Layout
from tests.engine.pasting.examples import EVERY_CARD_KNOWN, LATE, OTHER_FILES, REFUSED, SOME_UNKNOWN


def refusal(data):
    with pytest.raises((PositionError, TableFileError)) as raised:
        list(each_game(data))
    return position_fault_text(raised.value).replace("\u2060", "")


@pytest.mark.parametrize(("text", "position"), EVERY_CARD_KNOWN.values(), ids=EVERY_CARD_KNOWN)
def test_a_position_with_every_card_is_read(text, position):
    (table,) = each_game(text.encode())
    assert (table.game.position, table.unknown) == (position, ())


@pytest.mark.parametrize(("text", "position"), SOME_UNKNOWN.values(), ids=SOME_UNKNOWN)
def test_a_position_with_unknown_cards_is_read(text, position):
    (table,) = each_game(text.encode())
    assert table.game.position.view() == position.view()
    assert table.unknown


@pytest.mark.parametrize(("text", "cause"), REFUSED.values(), ids=REFUSED)
def test_the_true_cause_is_named(text, cause):
    assert cause in refusal(text.encode())


@pytest.mark.parametrize("data", OTHER_FILES.values(), ids=OTHER_FILES)
def test_other_files_are_not_read_and_typing_is_explained(data):
    assert "other programs' saved games. Type the position" in refusal(data)


def test_a_layout_that_left_a_line_out_would_be_refused(monkeypatch):
    def without_the_stock(lines):
        yield Layout([row.words for row in lines.rows[:10]])

    monkeypatch.setattr(typed_positions, "layouts", without_the_stock)
    assert refusal(f"{LATE}\nstock: AS 2S".encode()).startswith("Line 11: I can't tell where")
