"""Settings, from the environment or a .env file, checked at start."""

import hashlib
import hmac
import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit

from dotenv import dotenv_values
from platformdirs import user_data_path


class StartError(Exception):
    """The bot cannot start. The message is one line that names the setting to mend."""


class Address(NamedTuple):
    host: str
    port: int


DEFAULT_HEALTH = Address("127.0.0.1", 9464)


@dataclass(frozen=True, slots=True)
class Webhook:
    url: str
    secret: str = field(repr=False)
    listen: Address


@dataclass(frozen=True, slots=True)
class Settings:
    data_dir: Path
    telegram_token: str | None = field(default=None, repr=False)
    discord_token: str | None = field(default=None, repr=False)
    redis_url: str | None = field(default=None, repr=False)
    telegram_api_url: str = "https://api.telegram.org"
    telegram_pacing: bool = True
    workers: int = 2
    commands_per_minute: int = 600
    health: Address | None = DEFAULT_HEALTH
    telegram_webhook: Webhook | None = None
    telegram_replicas: int = 1
    discord_shards: tuple[tuple[int, ...], int] | None = None
    """The shards of this process, and how many there are in all."""

    @classmethod
    def load(cls) -> Self:
        """The environment wins over ``.env`` in the current folder."""
        return cls.parse({**_read_env_file(Path(".env")), **_set_values(os.environ)})

    @classmethod
    def parse(cls, values: Mapping[str, str]) -> Self:
        telegram, discord = values.get("TELEGRAM_TOKEN"), values.get("DISCORD_TOKEN")
        if telegram and not re.fullmatch(r"\d+:[\w-]+", telegram, re.ASCII):
            raise StartError(
                "TELEGRAM_TOKEN should look like 123456:AbC…; copy it from @BotFather."
            )
        if discord and not re.fullmatch(r"[\w.-]+", discord, re.ASCII):
            raise StartError(
                "DISCORD_TOKEN has characters that no token has; copy it from the Bot page "
                "of Discord's developer portal."
            )
        redis_url = _url(values, "REDIS_URL", "redis://localhost:6379", "rediss", "unix")
        if "DYNO" in values and not redis_url:
            raise StartError("REDIS_URL must be set on Heroku, which wipes the disk every day.")
        api_url = _url(values, "TELEGRAM_API_URL", "http://localhost:8081", "https")
        data_dir = values.get("SPIDER_DATA_DIR")
        return cls(
            Path(data_dir).expanduser() if data_dir else user_data_path("spider-bot", False),
            telegram,
            discord,
            redis_url,
            (api_url or "https://api.telegram.org").rstrip("/"),
            _switch(values, "TELEGRAM_PACING", default=True),
            _number(values, "SPIDER_WORKERS", 1, 64) or 2,
            _number(values, "SPIDER_COMMANDS_PER_MINUTE", 300, 10**8) or 600,
            None
            if values.get("SPIDER_HEALTH_LISTEN", "").lower() == "off"
            else _address(values, "SPIDER_HEALTH_LISTEN", DEFAULT_HEALTH),
            _webhook(values, telegram or ""),
            _number(values, "TELEGRAM_REPLICAS", 1, 1000) or 1,
            _shards(values.get("DISCORD_SHARDS")),
        )

    def secrets(self) -> list[str]:
        """Everything that must never reach a log."""
        found = [self.telegram_token, self.discord_token]
        if self.telegram_token:
            found.append(self.telegram_token.partition(":")[2])
        if self.telegram_webhook:
            found.append(self.telegram_webhook.secret)
        if self.redis_url:
            url = urlsplit(self.redis_url)
            found += [url.password, unquote(url.password or "")]
            found += parse_qs(url.query).get("password", [])
        return [secret for secret in found if secret]


def _set_values(values: Mapping[str, str | None]) -> dict[str, str]:
    """An empty value counts as unset, as in a copied .env.example."""
    return {name: value.strip() for name, value in values.items() if value and value.strip()}


def _read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        data = path.read_bytes()
        # Windows editors and PowerShell write byte-order marks and UTF-16.
        text = data.decode(json.detect_encoding(data), errors="replace")
    except OSError as error:
        raise StartError(f".env cannot be read: {error.strerror}.") from None
    return _set_values(dotenv_values(stream=StringIO(text, newline=None), interpolate=False))


def _url(values: Mapping[str, str], name: str, example: str, *other_schemes: str) -> str | None:
    value = values.get(name)
    if value is None:
        return None
    try:
        url: SplitResult = urlsplit(value)
        is_good = url.port != 0 and bool(url.hostname or url.scheme == "unix")
    except ValueError:
        is_good = False
    if not is_good or url.scheme not in (urlsplit(example).scheme, *other_schemes):
        raise StartError(f"{name} should look like {example}.")
    return value


def _switch(values: Mapping[str, str], name: str, *, default: bool) -> bool:
    value = values.get(name, "on" if default else "off").lower()
    if value not in ("on", "true", "1", "off", "false", "0"):
        raise StartError(f"{name} should be on or off.")
    return value in ("on", "true", "1")


def _number(values: Mapping[str, str], name: str, least: int, most: int) -> int | None:
    value = values.get(name)
    if value is not None and not (
        re.fullmatch("[0-9]{1,9}", value) and least <= int(value) <= most
    ):
        raise StartError(f"{name} should be a whole number from {least} to {most}.")
    return None if value is None else int(value)


def _address(values: Mapping[str, str], name: str, default: Address) -> Address:
    if name not in values:
        return default
    match = re.fullmatch(r"(?:\[?([\w.:-]*?)\]?:)?([0-9]{1,5})", values[name])
    if not match or not 0 < int(match[2]) < 2**16:
        raise StartError(f"{name} should look like 127.0.0.1:{default.port}.")
    return Address(match[1] or "127.0.0.1", int(match[2]))


def _webhook(values: Mapping[str, str], token: str) -> Webhook | None:
    # Telegram wants HTTPS, but a self-hosted Bot API server takes HTTP too.
    plain = ["http"] if "TELEGRAM_API_URL" in values else []
    url = _url(values, "TELEGRAM_WEBHOOK_URL", "https://example.org/telegram", *plain)
    if url is None:
        return None
    # Made from the token unless it is set, so that replicas agree on it.
    made = hmac.new(token.encode(), b"webhook", hashlib.sha256).hexdigest()
    secret = values.get("TELEGRAM_WEBHOOK_SECRET", made)
    if not re.fullmatch(r"[\w-]{1,256}", secret, re.ASCII):
        raise StartError("TELEGRAM_WEBHOOK_SECRET takes up to 256 letters, digits, _ and -.")
    port = _number(values, "PORT", 1, 2**16 - 1)
    default = Address("0.0.0.0", port) if port else Address("127.0.0.1", 8443)
    return Webhook(url, secret, _address(values, "TELEGRAM_WEBHOOK_LISTEN", default))


def _shards(value: str | None) -> tuple[tuple[int, ...], int] | None:
    if value is None:
        return None
    shards, total = set[int](), 0
    if match := re.fullmatch(r"(?:([\d,-]+)/)?(\d{1,4})", value.replace(" ", "")):
        total = int(match[2])
        for first, last in re.findall(
            r"(\d{1,4})(?:-(\d{1,4}))?", match[1] or f"0-{max(total - 1, 0)}"
        ):
            shards.update(range(int(first), int(last or first) + 1))
    if not shards or max(shards) >= total:
        raise StartError("DISCORD_SHARDS should look like 0-3/8: shards 0 to 3 of eight.")
    return tuple(sorted(shards)), total
