"""Settings, from the environment or a .env file, checked at start."""

import hashlib
import hmac
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import parse_qs, unquote, urlsplit

from platformdirs import user_data_path
from pydantic import AfterValidator, PlainValidator

from bot.support.addresses import LOOPBACK, Address, check_public_url, parse_address
from bot.support.env_file import read_settings
from bot.support.errors import StartError
from bot.support.variables import (
    Shards,
    number_variable,
    parse_address_or_off,
    parse_shards,
    read_variables,
    url_with_scheme,
    variable,
    variables_of,
)

TELEGRAM_API = "https://api.telegram.org"
DEFAULT_HEALTH = Address(LOOPBACK, 9464)
DEFAULT_WEB = Address(LOOPBACK, 8080)
_DEFAULT_WEBHOOK = Address(LOOPBACK, 8443)
_FOR_LIBRARIES = ("HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "NUMBA_CACHE_DIR")
"""Settings that our libraries look for in the environment."""
_ON_OR_OFF = "should be on or off"
_WEBHOOK_ADVICE = "should look like https://example.org/telegram"


@dataclass(frozen=True, slots=True)
class Webhook:
    """Its variables are read only if TELEGRAM_WEBHOOK_URL is set."""

    url: Annotated[
        str, url_with_scheme("http", "https"), variable("TELEGRAM_WEBHOOK_URL", _WEBHOOK_ADVICE)
    ]
    secret: Annotated[
        str,
        variable(
            "TELEGRAM_WEBHOOK_SECRET",
            "takes up to 256 letters, digits, _ and -",
            pattern=r"^[A-Za-z0-9_-]{1,256}$",
        ),
    ] = field(repr=False)
    listen: Annotated[
        Address,
        PlainValidator(parse_address),
        variable("TELEGRAM_WEBHOOK_LISTEN", "should look like 127.0.0.1:8443"),
    ] = _DEFAULT_WEBHOOK

    @property
    def path(self) -> str:
        return urlsplit(self.url).path or "/"


@dataclass(frozen=True, slots=True)
class _Heroku:
    """PORT is read only if it is needed, so a stray one stops nothing."""

    port: Annotated[int | None, number_variable("PORT", 1, 2**16 - 1)] = None


@dataclass(frozen=True, slots=True)
class Settings:
    data_dir: Annotated[
        Path, AfterValidator(Path.expanduser), variable("SPIDER_DATA_DIR", "should be a folder")
    ] = field(default_factory=lambda: user_data_path("spider-bot", False))
    telegram_token: Annotated[
        str | None,
        variable(
            "TELEGRAM_TOKEN",
            "should look like 123456:AbC…; copy it from @BotFather",
            pattern=r"^[0-9]+:[A-Za-z0-9_-]+$",
        ),
    ] = field(default=None, repr=False)
    discord_token: Annotated[
        str | None,
        variable(
            "DISCORD_TOKEN",
            "has characters that no token has; copy it from the Bot page of Discord's "
            "developer portal",
            pattern=r"^[A-Za-z0-9_.-]+$",
        ),
    ] = field(default=None, repr=False)
    redis_url: Annotated[
        str | None,
        url_with_scheme("redis", "rediss", "unix"),
        variable("REDIS_URL", "should look like redis://localhost:6379"),
    ] = field(default=None, repr=False)
    telegram_api_url: Annotated[
        str,
        url_with_scheme("http", "https"),
        AfterValidator(lambda url: url.rstrip("/")),
        variable("TELEGRAM_API_URL", "should look like http://localhost:8081"),
    ] = TELEGRAM_API
    telegram_pacing: Annotated[bool, variable("TELEGRAM_PACING", _ON_OR_OFF)] = True
    workers: Annotated[int, number_variable("SPIDER_WORKERS", 1, 64)] = 2
    commands_per_minute: Annotated[
        int, number_variable("SPIDER_COMMANDS_PER_MINUTE", 300, 10**8)
    ] = 600
    health: Annotated[
        Address | None,
        PlainValidator(parse_address_or_off),
        variable("SPIDER_HEALTH_LISTEN", "should look like 127.0.0.1:9464"),
    ] = DEFAULT_HEALTH
    telegram_webhook: Webhook | None = None
    telegram_replicas: Annotated[int, number_variable("TELEGRAM_REPLICAS", 1, 1000)] = 1
    discord_shards: Annotated[
        Shards | None,
        PlainValidator(parse_shards),
        variable("DISCORD_SHARDS", "should look like 0-3/8: shards 0 to 3 of eight"),
    ] = None
    worker_niceness: Annotated[int, number_variable("SPIDER_WORKER_NICENESS", 0, 19)] = 10
    public_url: Annotated[
        str | None,
        AfterValidator(check_public_url),
        variable(
            "SPIDER_PUBLIC_URL",
            "should look like https://spider.example.org; plain http is only for loopback",
        ),
    ] = None
    """Where players reach the browser table. It ends in a slash."""
    web_listen: Annotated[
        Address,
        PlainValidator(parse_address),
        variable("SPIDER_WEB_LISTEN", "should look like 127.0.0.1:8080"),
    ] = DEFAULT_WEB
    discord_client_secret: Annotated[
        str | None,
        variable(
            "DISCORD_CLIENT_SECRET",
            "has characters that no secret has; copy it from the OAuth2 page of Discord's "
            "developer portal",
            pattern=r"^[A-Za-z0-9_-]+$",
        ),
    ] = field(default=None, repr=False)
    verify_redis: Annotated[bool, variable("REDIS_VERIFY_CERTIFICATE", _ON_OR_OFF)] = True
    allow_data_loss: Annotated[bool, variable("REDIS_ALLOW_DATA_LOSS", "should be yes or no")] = (
        False
    )

    @classmethod
    def load(cls) -> Self:
        """Read the environment, and ``.env`` in the current folder. The environment wins."""
        names = [*variables_of(cls), *variables_of(Webhook), *_FOR_LIBRARIES]
        values = read_settings(Path(), os.environ, names)
        in_environment = {name.upper() for name, value in os.environ.items() if value}
        for name, value in values.items():
            if name.upper() in _FOR_LIBRARIES and name.upper() not in in_environment:
                os.environ[name] = value
        return cls.parse(values)

    @classmethod
    def parse(cls, values: Mapping[str, str]) -> Self:
        """Check each variable, then the rules between them. Raises StartError."""
        given = read_variables(cls, values)
        if "DYNO" in values and not given.redis_url:
            raise StartError("REDIS_URL must be set on Heroku, which wipes the disk every day.")
        if given.discord_client_secret and not given.public_url:
            raise StartError(
                "DISCORD_CLIENT_SECRET turns the Activity on, which needs SPIDER_PUBLIC_URL."
            )
        webhook = _webhook(values, given.telegram_token or "")
        if given.public_url and "SPIDER_WEB_LISTEN" not in values:
            given = replace(given, web_listen=_heroku_address(values) or DEFAULT_WEB)
        return replace(given, redis_url=_redis_url(given), telegram_webhook=webhook)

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


def _redis_url(given: Settings) -> str | None:
    """Add REDIS_VERIFY_CERTIFICATE to the URL, which a host on Heroku cannot edit."""
    url = given.redis_url
    if url and url.startswith("rediss:") and not given.verify_redis:
        return url + ("&" if "?" in url else "?") + "ssl_cert_reqs=none"
    return url


def _webhook(values: Mapping[str, str], token: str) -> Webhook | None:
    if "TELEGRAM_WEBHOOK_URL" not in values:
        return None
    # The default secret is made from the token, so that replicas agree on it.
    secret = hmac.new(token.encode(), b"webhook", hashlib.sha256).hexdigest()
    given = read_variables(Webhook, {"TELEGRAM_WEBHOOK_SECRET": secret, **values})
    # Telegram wants HTTPS, but a self-hosted Bot API server takes HTTP too.
    if urlsplit(given.url).scheme == "http" and "TELEGRAM_API_URL" not in values:
        raise StartError(f"TELEGRAM_WEBHOOK_URL {_WEBHOOK_ADVICE}.")
    if "TELEGRAM_WEBHOOK_LISTEN" in values:
        return given
    return replace(given, listen=_heroku_address(values) or _DEFAULT_WEBHOOK)


def _heroku_address(values: Mapping[str, str]) -> Address | None:
    port = read_variables(_Heroku, values).port
    return Address("0.0.0.0", port) if port else None
