"""Positions as people type them, read through the public `each_game`."""

import json
import re
from functools import cache
from itertools import accumulate, product, zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.positions.text import position_fault_text
from bot.support.languages import LANGUAGES
from bot.wording.languages import speaking
from bot.wording.names import board_labels, game_title
from engine.any_game import Fault, PositionError, TableFileError, each_game
from engine.cards import Suit, card_code, card_name
from engine.game import Game
from engine.hints import make_plan
from engine.scoring import Scoring
from engine.tablefile import MAX_FILE_BYTES, write_table
from engine.variants import SPIDER, VARIANTS
from renderers.text import text_grid, text_list
from tests.engine.pasting.writing import in_suits
from tests.support.tables import RUN, played, whole_table, won_game

OPENING = Game.new(SPIDER, 4, "paste")


def read(text):
    (table,) = each_game(text.encode() if isinstance(text, str) else text)
    return table


def fault(text):
    with pytest.raises(PositionError) as raised:
        read(text)
    return position_fault_text(raised.value).replace("\u2060", "")


@cache
def after_plans(game, count):
    if not count:
        return game
    game = after_plans(game, count - 1)
    return played(game, make_plan(game.view()))


def words(position, hidden=lambda card: "?", name=card_code):
    piles = zip(position.face_down, position.face_up, strict=True)
    return [[*map(hidden, down), *map(name, up)] for down, up in piles]


def pile_lines(position, **style):
    return "\n".join(f"{n}: {' '.join(p)}" for n, p in enumerate(words(position, **style), 1))


def grid(position, between=" ", width=4, **style):
    rows = zip_longest(*words(position, **{"hidden": lambda card: "--"} | style), fillvalue="")
    return "\n".join(between.join(cell.ljust(width) for cell in row).rstrip() for row in rows)


def deal_by_rows(position):
    rows = [[card for card in row if card] for row in zip_longest(*words(position, card_code))]
    lines = [*rows, *([card_code(c) for c in position.stock[n : n + 10]] for n in range(0, 50, 10))]
    return "spider\n" + "\n".join(", ".join(line).lower() + "," for line in lines)


FORMS = {
    "piles": pile_lines,
    "piles on one line": lambda p: pile_lines(p).replace("\n", " "),
    "piles with signs": lambda p: pile_lines(p, name=lambda c: card_name(c) + "\ufe0f"),
    "named piles": lambda p: "Column " + pile_lines(p).replace("\n", "\nColumn ").lower(),
    "grid": grid,
    "grid of tens": lambda p: grid(p, name=lambda c: card_code(c).replace("T", "10").title()),
    "spreadsheet": lambda p: grid(p, "\t", 0),
    "csv": lambda p: grid(p, ",", 0),
    "quoted csv": lambda p: re.sub(r"[^,\n]+", r'"\g<0>"', grid(p, ",", 0)),
    "copied with its time": lambda p: f"Ann, [25.12.2026 19:03]\n{pile_lines(p)}",
    "fenced grid": lambda p: f"Stuck here, any ideas\n```text\n{grid(p)}\n```\nthanks",
    "windows": lambda p: ("\ufeff" + grid(p).replace("\n", "\r\n")).encode("utf-16-le"),
    "our grid, trimmed": lambda p: text_grid(p.view()).strip(),
    "our list": lambda p: f"```{text_list(p.view())}```",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("plans", [0, 9, 22])
def test_every_form_gives_the_same_table_to_look_at(form, plans):
    position = after_plans(OPENING, plans).position
    table = read(FORMS[form](position))
    assert table.game.position.view() == position.view()
    assert len(table.unknown) == sum(position.view().face_down) + len(position.stock)


@pytest.mark.parametrize("form", ["piles", "grid", "csv", "our grid, trimmed", "our list"])
def test_tables_with_gaps_and_completed_runs_are_read(form):
    games = list(accumulate(won_game().actions(), Game.play, initial=won_game().restart()))
    with_gaps = 0
    for position in (game.position for game in games[20:-21:7]):
        if len(position.view().gaps) < 3 or form != "grid":
            assert read(FORMS[form](position)).game.position.view() == position.view()
            with_gaps += bool(position.view().gaps)
    assert with_gaps


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_our_own_board_is_read_in_every_language_and_variant(language, variant):
    game = Game.new(variant, 2, "own")
    with speaking(language):
        title, labels = game_title(variant, 2), board_labels()
    for draw, plans in product((text_list, text_grid), (3, 40)):
        view = after_plans(game, plans).position.view()
        assert read(f"{title}\nPlayed: 3→7 9♠.\n{draw(view, labels)}").game.position.view() == view


def test_our_own_board_is_read_with_its_caption_buttons_and_gaps_in_every_language():
    columns = (RUN, RUN.removesuffix(" 2S AS"), "2S | AS")  # A run is kept on the table.
    sun = whole_table(*columns, suits=1, scoring=Scoring.SUN)
    for language, draw in product(LANGUAGES, (text_list, text_grid)):
        with speaking(language):
            title, labels = game_title(SPIDER, 1, Scoring.SUN), board_labels()
        caption = f"Ann · {title}\nHint: 3→7 9♠, to free the Q♠–10♠."
        buttons = "[Deal (5): /deal]  [Hint: /hint]\n[5→9 2♠]  [(8→10 10♠)]\n5→9 2♠ 8⇒10 10♠"
        game = read(f"{caption}\n{draw(sun.view(), labels)}\n{buttons}").game
        assert (game.position.view(), game.scoring) == (sun.position.view(), Scoring.SUN)


def test_with_every_card_given_nothing_is_unknown():
    later = after_plans(OPENING, 12).position
    stock = "\nstock: " + " ".join(map(card_code, later.stock))
    known = {"hidden": lambda card: f"({card_code(card)})"}
    for text, position in [
        (deal_by_rows(OPENING.position), OPENING.position),
        (deal_by_rows(OPENING.position).replace("\n", " "), OPENING.position),
        (grid(later, **known) + stock, later),
        (pile_lines(later, **known) + stock, later),
        (f"```json\n{write_table(OPENING)}\n```", OPENING.position),
    ]:
        assert (read(text).game.position, read(text).unknown) == (position, ())


def test_a_table_file_may_have_unknown_cards():
    fields = json.loads(write_table(OPENING)) | {"columns": words(OPENING.position)}
    table = read(json.dumps(fields))
    assert (table.game.position.view(), len(table.unknown)) == (OPENING.position.view(), 44)


def test_one_suit_may_be_any_or_none():
    position = Game.new(SPIDER, 1, "paste").position
    for letter, suit in (("C", Suit.CLUBS), ("♥", Suit.HEARTS), ("", Suit.SPADES)):
        table = read(pile_lines(position).replace("S", letter))
        assert table.game.position.view() == in_suits(position, [suit]).view()


def test_a_wrong_position_names_the_line_and_the_cards():
    lines = pile_lines(OPENING.position).splitlines()

    def with_lines(**changed):
        return "\n".join(changed.get(f"n{n}", line) for n, line in enumerate(lines, 1))

    assert fault(with_lines(n3="3: ? ? ? ? ? 1O")).startswith("Line 3: “1O” is not a card")
    assert fault(with_lines(n3="3: 9S ? ? ? ? ?")).startswith("Line 3: In column 3, a face-down")
    assert fault(with_lines(n4=lines[2])) == "Line 4: Column 3 is given twice."
    assert fault(with_lines(n4="")).startswith("Column 4 is missing")
    assert "I count 9 columns" in fault(with_lines(n10=""))
    thrice = with_lines(**{f"n{n}": f"{n}: ? ? ? ? AH" for n in (5, 6, 9)})
    assert fault(thrice).startswith("Line 5, 6, 9")
    assert fault(thrice).endswith("Too many of: A♥.")
    assert "no cards" in fault("help me please")
    deal = deal_by_rows(OPENING.position)
    assert fault(deal.replace("kh", "kd", 1)).endswith("Too many of: K♦. Missing: K♥.")
    assert fault(deal.replace("kh,", "", 1)).endswith("Missing: K♥.")
    crooked = grid(OPENING.position).rsplit("\n", 1)[0] + "\n  9S"
    assert fault(crooked).startswith("Line 6: I can't tell which column “9S” is in")


def test_a_fault_is_a_value_that_a_program_can_test():
    with pytest.raises(PositionError) as raised:
        read("1: KS\n1: QS")
    assert (raised.value.fault, raised.value.lines) == (Fault.COLUMN_TWICE, (2,))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"1: KS\n2: \xff", "line 2: this is not UTF-8 text"),
        (b" " * (MAX_FILE_BYTES + 1), "limit of 10 MB"),
        (b" \n", "no table"),
    ],
    ids=["not text", "too big", "blank"],
)
def test_a_file_that_cannot_be_read_is_refused(data, message):
    with pytest.raises(TableFileError, match=message):
        read(data)


def test_what_could_be_read_two_ways_is_asked_about():
    text = "\n".join(
        f"{n}: ? ? {card}"
        for n, card in enumerate(["AS", "2H", "3D", "4C", "5S", "6H", "7D", "8C", "9S"], 1)
    )
    text += "\n10: ? ? ? TH 9D 8S 7S 6S 5D 4D 3S 2S AH KD"  # 41 cards, so one run has gone.
    assert "which suits" in fault(text)
    assert read(f"{text}\ndone: hearts").game.position.removed == (Suit.HEARTS,)
    wide = after_plans(Game.new(VARIANTS["gigantic"], 1, "paste"), 1).position
    assert "how many deals" in fault(pile_lines(wide))
    assert read(f"gigantic, deals: 10\n{pile_lines(wide)}").game.position.view() == wide.view()


@given(
    st.lists(
        st.sampled_from(
            [
                "\n",
                " ",
                "?",
                "--",
                "1:",
                "10:",
                "AS",
                "(2H)",
                "|",
                "stock",
                "done:",
                "(4 down)",
                "7",
                "wisp",
                "deals 9",
            ]
        )
    )
)
def test_nonsense_is_refused_in_words(pieces):
    with pytest.raises((PositionError, TableFileError)):
        read(" ".join(pieces))
