"""Reading the settings, and .env files as people really save them."""

import pytest

from bot.support.errors import StartError
from bot.support.outbound import proxy_for
from bot.support.settings import Settings
from tests.support.tables import ROOT
from tests.support.telegram_server import TOKEN

EXAMPLE = (ROOT / ".env.example").read_text()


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
        (f"TELEGRAM_TOKEN=\n{TOKEN}\n", "Line 2 .* same line"),
        ("REDIS_URL=\n\n\nredis://localhost\n", "Line 4 .* same line"),
        (TOKEN, "Line 1 .* NAME=value"),
        (f"TELEGRAM_TOKEN: {TOKEN}", "Line 1 .* NAME=value"),
        (f"TELEGRAM_TOKEN {TOKEN}", "Line 1 .* NAME=value"),
        (f"set TELEGRAM_TOKEN={TOKEN}", "Line 1 .* NAME=value"),
        (f'TELEGRAM_TOKEN="{TOKEN}', "Line 1 .* NAME=value"),
        (f'$env:TELEGRAM_TOKEN="{TOKEN}"', "Line 1 .* name alone"),
        (f"\u200bTELEGRAM_TOKEN={TOKEN}", "Line 1 .* name alone"),
        (f"{TOKEN}=TELEGRAM_TOKEN", "Line 1 .* name alone"),
        (f"TELEGRAM_BOT_TOKEN={TOKEN}", "name is TELEGRAM_TOKEN"),
        (f"DISCORD_TOKEN=a\nTELEGRAM_BOT_TOKEN={TOKEN}", "name is TELEGRAM_TOKEN"),
        (f"telegram_token={TOKEN}", "name is TELEGRAM_TOKEN"),
        (f"TOKEN={TOKEN}", "name is TELEGRAM_TOKEN"),
        ("REDIS_URI=localhost", "name is REDIS_URL"),
        ("DATABASE=redis://localhost", "name is REDIS_URL"),
        ("SPIDER_DATADIR=games", "name is SPIDER_DATA_DIR"),
        ("TELEGRAM_WEBHOOK_URI=https://example.org", "name is TELEGRAM_WEBHOOK_URL"),
        ("REDIS_URL=redis://one\nREDIS_URL=redis://two", "Line 2 .* again"),
        (f"SPIDER_DATA_DIR=gamesTELEGRAM_TOKEN={TOKEN}", "TELEGRAM_TOKEN .* line of its own"),
        ("SPIDER_DATA_DIR=$HOME/games", "variable"),
        ("SPIDER_DATA_DIR=%APPDATA%\\games", "variable"),
        ("REDIS_URL=redis://:${PASSWORD}@localhost", "variable"),
        ('SPIDER_DATA_DIR="C:\\bot\\new"', "backslash"),
        ("SPIDER_DATA_DIR=“games”", "plain quote"),
        ("DISCORD_SHARDS=0,3-1/4", "DISCORD_SHARDS"),
        ("DISCORD_SHARDS=0-1-2/4", "DISCORD_SHARDS"),
    ],
)
def test_a_slip_in_the_env_file_is_named_without_the_token(load, text, slip):
    with pytest.raises(StartError, match=slip) as refused:
        load(text)
    assert TOKEN.partition(":")[2] not in str(refused.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", [".env.txt", "env", "env.txt", ".env.rtf", ".env.example"])
def test_a_token_in_a_file_of_nearly_the_right_name_is_named(load, tmp_path, name, encoding):
    (tmp_path / name).write_text(f"TELEGRAM_TOKEN={TOKEN}", encoding)
    named = f"^{name} has settings"
    with pytest.raises(StartError, match=named):
        Settings.load()
    with pytest.raises(StartError, match=named):
        load(EXAMPLE)
    assert load(f"TELEGRAM_TOKEN={TOKEN}").telegram_token == TOKEN


def test_the_example_and_what_belongs_to_others_stop_nothing(load, tmp_path):
    (tmp_path / ".env.example").write_text(EXAMPLE)
    (tmp_path / ".env.production").write_text(f"TELEGRAM_TOKEN={TOKEN}")
    (tmp_path / "env").mkdir()
    others = "COMPOSE_PROFILES=https\nTELEGRAM_API_ID=1\nDISCORD_CLIENT_ID=2\nREDIS_PASSWORD=${A}"
    assert load(EXAMPLE + others) == Settings()


def test_a_link_to_a_missing_file_is_named(load, tmp_path):
    (tmp_path / ".env").symlink_to("gone")
    with pytest.raises(StartError, match="cannot be read"):
        Settings.load()


@pytest.mark.parametrize("name", ["HTTPS_PROXY", "https_proxy"])
def test_a_proxy_in_the_file_is_used_unless_the_environment_has_one(load, name):
    load(f"{name}=http://127.0.0.1:1")
    assert proxy_for("https://example.org") == "http://127.0.0.1:1"
    load("https_proxy=http://127.0.0.1:2")
    assert proxy_for("https://example.org") == "http://127.0.0.1:1"


def test_a_managed_url_can_skip_the_certificate_by_a_setting_of_its_own():
    given = {"REDIS_URL": "rediss://:word@example.org:1"}
    assert Settings.parse(given).redis_url == given["REDIS_URL"]
    relaxed = Settings.parse(given | {"REDIS_VERIFY_CERTIFICATE": "off"})
    assert relaxed.redis_url.endswith(":1?ssl_cert_reqs=none")
