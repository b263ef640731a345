"""Reading the settings, and .env files as people really save them."""

import pytest

from bot.support.errors import StartError
from bot.support.settings import Settings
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


def test_a_managed_url_can_skip_the_certificate_by_a_setting_of_its_own():
    given = {"REDIS_URL": "rediss://:word@example.org:1"}
    assert Settings.parse(given).redis_url == given["REDIS_URL"]
    relaxed = Settings.parse(given | {"REDIS_VERIFY_CERTIFICATE": "off"})
    assert relaxed.redis_url.endswith(":1?ssl_cert_reqs=none")
