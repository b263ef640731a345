"""The environment variables, declared. Each description is what to say if its value is bad."""

import re
from collections.abc import Mapping
from typing import Annotated, Self, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator, ValidationError

from bot.support.addresses import LOOPBACK, Address, check_public_url, check_url, parse_address
from bot.support.errors import StartError

DEFAULT_HEALTH = Address(LOOPBACK, 9464)
TELEGRAM_API = "https://api.telegram.org"

Shards: TypeAlias = tuple[tuple[int, ...], int]
"""The shards of this process, and how many there are in all."""


def _parse_shards(text: str) -> Shards:
    """``0-3/8``, ``0,2/4``, or ``4`` for all four."""
    match = re.fullmatch(r"(?:(?P<own>[\d,-]+)/)?(?P<total>\d{1,4})", text.replace(" ", ""))
    if match is None:
        raise ValueError("not a list of shards")
    total = int(match["total"])
    shards = set() if match["own"] else set(range(total))
    for first, last in re.findall(r"(\d{1,4})(?:-(\d{1,4}))?", match["own"] or ""):
        shards.update(range(int(first), int(last or first) + 1))
    if not shards or max(shards) >= total:
        raise ValueError("no such shard")
    return tuple(sorted(shards)), total


def _address_or_off(text: str) -> Address | None:
    return None if text.lower() == "off" else parse_address(text)


def _url(*schemes: str) -> AfterValidator:
    return AfterValidator(lambda text: check_url(text, *schemes))


def _number(least: int, most: int) -> object:
    return Field(ge=least, le=most, description=f"should be a whole number from {least} to {most}")


class _Declared(BaseModel):
    model_config = ConfigDict(alias_generator=str.upper, defer_build=True)

    @classmethod
    def read(cls, values: Mapping[str, str]) -> Self:
        """Raises StartError for the first bad value. It is never quoted: it may be a secret."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            raise StartError(f"{name} {cls.model_fields[name.lower()].description}.") from None


class Variables(_Declared):
    telegram_token: str | None = Field(
        default=None,
        pattern=r"^[0-9]+:[A-Za-z0-9_-]+$",
        description="should look like 123456:AbC…; copy it from @BotFather",
    )
    discord_token: str | None = Field(
        default=None,
        pattern=r"^[A-Za-z0-9_.-]+$",
        description="has characters that no token has; copy it from the Bot page of Discord's "
        "developer portal",
    )
    discord_client_secret: str | None = Field(
        default=None,
        pattern=r"^[A-Za-z0-9_-]+$",
        description="has characters that no secret has; copy it from the OAuth2 page of Discord's "
        "developer portal",
    )
    spider_public_url: Annotated[str | None, AfterValidator(check_public_url)] = Field(
        default=None,
        description="should look like https://spider.example.org; plain http is only for loopback",
    )
    spider_web_listen: Annotated[Address | None, PlainValidator(parse_address)] = Field(
        default=None, description="should look like 127.0.0.1:8080"
    )
    redis_url: Annotated[str | None, _url("redis", "rediss", "unix")] = Field(
        default=None, description="should look like redis://localhost:6379"
    )
    redis_verify_certificate: bool = Field(default=True, description="should be on or off")
    telegram_api_url: Annotated[str, _url("http", "https")] = Field(
        default=TELEGRAM_API, description="should look like http://localhost:8081"
    )
    spider_data_dir: str | None = None
    telegram_pacing: bool = Field(default=True, description="should be on or off")
    spider_workers: Annotated[int, _number(1, 64)] = 2
    spider_worker_niceness: Annotated[int, _number(0, 19)] = 10
    spider_commands_per_minute: Annotated[int, _number(300, 10**8)] = 600
    spider_health_listen: Annotated[Address | None, PlainValidator(_address_or_off)] = Field(
        default_factory=lambda: DEFAULT_HEALTH, description="should look like 127.0.0.1:9464"
    )
    telegram_replicas: Annotated[int, _number(1, 1000)] = 1
    discord_shards: Annotated[Shards | None, PlainValidator(_parse_shards)] = Field(
        default=None, description="should look like 0-3/8: shards 0 to 3 of eight"
    )


class PortVariable(_Declared):
    """Heroku sets it. It is read only if it is needed, so a stray one stops nothing."""

    port: Annotated[int | None, _number(1, 2**16 - 1)] = None


class WebhookVariables(_Declared):
    """These are read only if there is a webhook."""

    telegram_webhook_url: Annotated[str, _url("http", "https")] = Field(
        description="should look like https://example.org/telegram"
    )
    telegram_webhook_secret: str | None = Field(
        default=None,
        pattern=r"^[A-Za-z0-9_-]{1,256}$",
        description="takes up to 256 letters, digits, _ and -",
    )
    telegram_webhook_listen: Annotated[Address | None, PlainValidator(parse_address)] = Field(
        default=None, description="should look like 127.0.0.1:8443"
    )
