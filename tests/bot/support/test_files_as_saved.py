"""Files as people really save them, and files far larger than they should be."""

import json

import pytest

from bot.support.errors import StartError
from bot.support.settings import Settings
from engine import tablefile
from tests.support.process import spider_bot
from tests.support.tables import ROOT
from tests.support.telegram_server import TOKEN


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", {})

    def load(text):
        (tmp_path / ".env").write_text(text)
        return Settings.load()

    return load


def test_an_empty_line_below_does_not_undo_a_token(load):
    assert load(f"TELEGRAM_TOKEN={TOKEN}\nTELEGRAM_TOKEN=\n").telegram_token == TOKEN


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        (f"TELEGRAM_TOKEN=\n{TOKEN}\n", "same line"),
        (f"TELEGRAM_BOT_TOKEN={TOKEN}", "name is TELEGRAM_TOKEN"),
    ],
)
def test_a_slip_in_the_env_file_is_named_without_the_token(load, text, slip):
    with pytest.raises(StartError, match=slip) as refused:
        load(text)
    assert TOKEN not in str(refused.value)


def test_a_backup_that_powershell_saved_is_restored(tmp_path):
    text = (ROOT / "tests/bot/storage/records-1.jsonl").read_text()
    (tmp_path / "saved.jsonl").write_text(text, encoding="utf-16", newline="\r\n")
    assert "Restored 12 spaces" in spider_bot(tmp_path, "restore", "saved.jsonl").stderr


def test_only_the_needed_part_of_a_huge_table_file_is_worked_on(monkeypatch):
    table, work = {"variant": "wisp", "suits": 1, "seed": "a"}, []
    monkeypatch.setattr(
        tablefile.difflib, "get_close_matches", lambda *a, **k: work.append(a) or []
    )
    junk = json.dumps(table | {f"key{number}": 0 for number in range(10_000)})
    assert next(tablefile.each_table(f"{junk}\nnot even JSON".encode())).game.seed == "seed:a"
    assert len(work) == 50
