"""Settings, from the environment or a .env file, checked at start."""

import hashlib
import hmac
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from itertools import pairwise
from pathlib import Path
from typing import Self
from urllib.parse import parse_qs, unquote, urlsplit

from dotenv.main import DotEnv
from platformdirs import user_data_path

from bot.support.addresses import LOOPBACK, Address
from bot.support.errors import StartError
from bot.support.variables import (
    DEFAULT_HEALTH,
    TELEGRAM_API,
    PortVariable,
    Shards,
    Variables,
    WebhookVariables,
)

_MISNAMED = {
    "TELEGRAM_BOT_TOKEN": "TELEGRAM_TOKEN",
    "DISCORD_BOT_TOKEN": "DISCORD_TOKEN",
}
DEFAULT_WEB = Address(LOOPBACK, 8080)


@dataclass(frozen=True, slots=True)
class Webhook:
    url: str
    secret: str = field(repr=False)
    listen: Address

    @property
    def path(self) -> str:
        return urlsplit(self.url).path or "/"


@dataclass(frozen=True, slots=True)
class Settings:
    data_dir: Path
    telegram_token: str | None = field(default=None, repr=False)
    discord_token: str | None = field(default=None, repr=False)
    redis_url: str | None = field(default=None, repr=False)
    telegram_api_url: str = TELEGRAM_API
    telegram_pacing: bool = True
    workers: int = 2
    commands_per_minute: int = 600
    health: Address | None = DEFAULT_HEALTH
    telegram_webhook: Webhook | None = None
    telegram_replicas: int = 1
    discord_shards: Shards | None = None
    worker_niceness: int = 10
    public_url: str | None = None
    """Where players reach the browser table. It ends in a slash."""
    web_listen: Address = DEFAULT_WEB
    discord_client_secret: str | None = field(default=None, repr=False)

    @classmethod
    def load(cls) -> Self:
        """The environment wins over ``.env`` in the current folder."""
        return cls.parse({**_read_env_file(Path(".env")), **_set_values(os.environ)})

    @classmethod
    def parse(cls, values: Mapping[str, str]) -> Self:
        given = Variables.read(values)
        for slip, meant in _MISNAMED.items():
            if slip in values and not given.telegram_token and not given.discord_token:
                raise StartError(f"{slip} is set, but the setting's name is {meant}.")
        if "DYNO" in values and not given.redis_url:
            raise StartError("REDIS_URL must be set on Heroku, which wipes the disk every day.")
        if given.discord_client_secret and not given.spider_public_url:
            raise StartError(
                "DISCORD_CLIENT_SECRET turns the Activity on, which needs SPIDER_PUBLIC_URL."
            )
        return cls(
            data_dir=Path(
                given.spider_data_dir or user_data_path("spider-bot", False)
            ).expanduser(),
            telegram_token=given.telegram_token,
            discord_token=given.discord_token,
            redis_url=_redis_url(given),
            telegram_api_url=given.telegram_api_url.rstrip("/"),
            telegram_pacing=given.telegram_pacing,
            workers=given.spider_workers,
            commands_per_minute=given.spider_commands_per_minute,
            health=given.spider_health_listen,
            telegram_webhook=_webhook(values, given.telegram_token or ""),
            telegram_replicas=given.telegram_replicas,
            discord_shards=given.discord_shards,
            worker_niceness=given.spider_worker_niceness,
            public_url=given.spider_public_url,
            web_listen=given.spider_web_listen
            or (_default_address(values, DEFAULT_WEB) if given.spider_public_url else DEFAULT_WEB),
            discord_client_secret=given.discord_client_secret,
        )

    def secrets(self) -> list[str]:
        """Everything that must never reach a log."""
        found = [self.telegram_token, self.discord_token, self.discord_client_secret]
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
    lines = list(DotEnv(None, StringIO(text, newline=None), interpolate=False).parse())
    for (name, value), (next_name, next_value) in pairwise(lines):
        if name.endswith("_TOKEN") and not value and next_value is None and len(next_name) > 20:
            raise StartError(f"In .env, the token must be on the same line as {name}=.")
    # A name that is given twice keeps its value, as when a line is added above the example's.
    return _set_values({name: value for name, value in lines if value and value.strip()})


def _redis_url(given: Variables) -> str | None:
    """Heroku manages REDIS_URL, so an option cannot be written into it there."""
    url = given.redis_url
    if url and url.startswith("rediss:") and not given.redis_verify_certificate:
        return url + ("&" if "?" in url else "?") + "ssl_cert_reqs=none"
    return url


def _webhook(values: Mapping[str, str], token: str) -> Webhook | None:
    if "TELEGRAM_WEBHOOK_URL" not in values:
        return None
    given = WebhookVariables.read(values)
    # Telegram wants HTTPS, but a self-hosted Bot API server takes HTTP too.
    if urlsplit(given.telegram_webhook_url).scheme == "http" and "TELEGRAM_API_URL" not in values:
        raise StartError("TELEGRAM_WEBHOOK_URL should look like https://example.org/telegram.")
    # Made from the token unless it is set, so that replicas agree on it.
    derived_secret = hmac.new(token.encode(), b"webhook", hashlib.sha256).hexdigest()
    return Webhook(
        url=given.telegram_webhook_url,
        secret=given.telegram_webhook_secret or derived_secret,
        listen=given.telegram_webhook_listen or _default_address(values, Address(LOOPBACK, 8443)),
    )


def _default_address(values: Mapping[str, str], without_port: Address) -> Address:
    port = PortVariable.read(values).port
    return Address("0.0.0.0", port) if port else without_port
