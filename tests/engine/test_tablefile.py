import contextlib
import json
import random

import pytest

from bot.cli.table_files import play_moves
from engine.any_game import each_game
from engine.game import Game
from engine.moves import DEAL, Collect, Move
from engine.scoring import Scoring
from engine.tablefile import MAX_FILE_BYTES, TableFileError, read_tables, write_table
from engine.variants import SPIDER
from tests.support.tables import nearly_won, won_game

GAME = Game.new(SPIDER, 4, "pysol:1")
LINE = write_table(GAME)
FIELDS = json.loads(LINE)
PRETTY = json.dumps(FIELDS, indent=1)
SEEDED = {"variant": "spider", "suits": 4, "seed": "a"}
HIDDEN = json.dumps(
    FIELDS | {"columns": [["?"] * (len(c) - 1) + c[-1:] for c in FIELDS["columns"]]}
)


@pytest.mark.parametrize(
    "data",
    [
        f"{LINE}\n{LINE}".encode(),
        f"\r\n{LINE}\r\n\r\n{LINE}\r\n".encode("utf-8-sig"),
        f"{LINE}\n".encode("utf-8-sig") * 2,
        f"[{PRETTY},\n{PRETTY}]".encode("utf-16"),
        (PRETTY * 2).lower().encode(),
        (PRETTY * 2).upper().encode(),
        (LINE * 2).replace('"T', '"10').replace('S"', '♠"').encode(),
        (LINE * 2).replace('"suits":4', '"suits":"4","note":null,"by":"me"').encode(),
        b'{"variant":"spider","suits":4,"seed":"pysol:1"}' * 2,
    ],
    ids=range(9),
)
def test_files_are_read_as_people_save_them(data):
    assert [table.game for table in read_tables(data)] == [GAME, GAME]


def test_moves_and_scoring_are_read():
    fields = FIELDS | {"scoring": "Sun", "moves": [[10, 1, 2], "Deal", ["collect", 3]]}
    (table,) = read_tables(json.dumps(fields).encode())
    assert table.moves == (Move(9, 0, 2), DEAL, Collect(2))
    assert (table.game.scoring, table.game.position.keeps_runs) == (Scoring.SUN, True)


def test_missing_whole_runs_count_as_completed():
    (table,) = read_tables(write_table(nearly_won()).encode())
    assert table.game.view().runs == 7


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no table"),
        (f"{LINE}\n\n{LINE[:-9]}", "line 3: this is not valid JSON"),
        (f"[{LINE}", r"line 1: .* no closing \]"),
        ("\n7", 'line 2: "7" is outside the braces'),
        (PRETTY.replace('"KD"', '"KX"', 1), 'line 9: "KX" in column 1 is not a card'),
        (PRETTY.replace('"suits": 4', '"suits": 3'), 'line 3: "suits" is 3'),
        (LINE.replace('"3D"', '"3S"', 1), "missing 3D; too many of 3S"),
        (LINE.replace('"suits":4', '"suits":2'), "too many of AD ×2"),
        (LINE.replace("spider", "spiderwort"), "10 entries, but this variant has 13"),
        (LINE.replace("[5,", "[6,"), '"face_down" is 6 for column 1; use 0 to 5'),
        (LINE.replace('"stock"', '"stok"'), 'is it "stock"'),
        (LINE.replace('"suits"', '"suits":1,"suits"'), "given twice"),
        (LINE.replace("pysol:1", "pysol:0"), '"seed" is'),
        (json.dumps(FIELDS | {"moves": ["deal", [1, 2]]}), r"move 2 is \[1, 2\]"),
        (json.dumps(FIELDS | {"moves": [[1, 2, True]]}), "move 1 is"),
        ('{"a":' * 100_000, "nested too deeply"),
        (" " * (MAX_FILE_BYTES + 1), "limit of 10 MB"),
    ],
    ids=range(17),
)
def test_a_fault_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(TableFileError, match=message):
        read_tables(text.encode())


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("# my game\n", ""),
        ("// stuck, as always\n\n", "\n// end"),
        ("Ann, [25.12.2026 19:03]\n", '\nthanks, "bot"'),
        ("[19:03] Ann: ", " any ideas?"),
    ],
)
def test_other_text_around_a_table_changes_nothing(above, below):
    for text in (LINE, PRETTY, f"[{PRETTY}]"):
        assert [table.game for table in each_game(f"{above}{text}{below}".encode())] == [GAME]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{LINE}\nstock: KS QS", 'line 2: "stock: KS QS" is outside'),
        (f"{LINE},[1,2,1]", "is outside"),
        (f"{LINE}\n3 7, 5 2", 'line 2: "3 7, 5 2" is outside'),
        (f'{LINE},"moves":["deal"]}}', "is outside"),
        (f"{LINE}\n{LINE[1:]}", "line 2: .* is outside"),
        (LINE.replace("pysol:1", "pysol:2"), '"seed" is "pysol:2", which deals other cards'),
        (HIDDEN.replace("pysol:1", "pysol:2"), "which deals other cards"),
        (HIDDEN.replace("[5,", '["five",'), '"face_down" is "five" for column 1'),
        (HIDDEN.replace("[5,", "[2,"), '"face_down" is 2 for column 1; use 5 to 5'),
        (HIDDEN.replace('"?"', '"?????"', 1), "in column 1 is not a card"),
        (json.dumps(SEEDED | {"tableau": FIELDS["columns"]}), '"tableau", whose cards'),
        (json.dumps(SEEDED | {"talon": "KS QS"}), '"talon", whose cards'),
        (json.dumps(SEEDED | {"actions": ["deal", [1, 2, 1]]}), '"actions", whose cards or moves'),
    ],
    ids=range(13),
)
def test_no_card_move_or_second_value_is_passed_over(text, message):
    with pytest.raises(TableFileError, match=message):
        list(each_game(text.encode()))


def test_a_stated_face_up_card_stays_face_up_when_the_stock_is_unknown():
    fields = FIELDS | {"seed": "", "face_down": [0] * 10, "stock": ["?"] * 50}
    assert next(each_game(json.dumps(fields).encode())).game.view().face_down == (0,) * 10


def test_a_mangled_file_is_read_or_refused_and_never_a_traceback():
    chance, whole, read = random.Random(1), write_table(won_game()).encode(), 0
    junk = [
        b"",
        b"[",
        b"]",
        b"{",
        b'"',
        b",",
        b"null",
        b"true",
        b"-1",
        b"1e999",
        b"0",
        b"13",
        b"\xff",
    ]
    junk += [b"[" * 2000, b"9" * 5000, b'"\\ud800"', b'["collect",0]', b'"KS",']
    for _ in range(3000):
        at = chance.randrange(chance.choice([80, len(whole)]))
        mangled = whole[:at] + chance.choice(junk) + whole[at + chance.randrange(6) :]
        with contextlib.suppress(TableFileError):
            read += len(list(map(play_moves, read_tables(mangled))))
    assert 30 < read < 1500
