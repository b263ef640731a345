"""Filling a dataclass from environment variables, and the kinds of value that they hold."""

import re
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, TypeAlias, TypeVar, get_args

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from bot.support.addresses import Address, check_url, parse_address
from bot.support.errors import StartError

_T = TypeVar("_T")

Shards: TypeAlias = tuple[tuple[int, ...], int]
"""The shards of this process, and how many there are in all."""


def variable(name: str, advice: str, **constraints: Any) -> Any:
    """Name a field's variable, as the last item of its ``Annotated``.

    ``advice`` follows the name in the message about a bad value.
    """
    return Field(alias=name, description=advice, **constraints)


def number_variable(name: str, least: int, most: int) -> Any:
    return variable(name, f"should be a whole number from {least} to {most}", ge=least, le=most)


def variables_of(kind: Any) -> dict[str, str]:
    """The names of a dataclass's variables, each with its advice."""
    last_items = [get_args(field.type)[-1] for field in fields(kind)]
    return {str(i.alias): str(i.description) for i in last_items if isinstance(i, FieldInfo)}


def read_variables(kind: type[_T], values: Mapping[str, str]) -> _T:
    """Make a dataclass from its fields' variables. Raises StartError for the first bad one."""
    advice = variables_of(kind)
    given = {name: value for name, value in values.items() if name in advice}
    try:
        return TypeAdapter(kind).validate_python(given)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        # The value is never quoted, since it may be a secret.
        raise StartError(f"{name} {advice[name]}.") from None


def url_with_scheme(*schemes: str) -> AfterValidator:
    return AfterValidator(lambda text: check_url(text, *schemes))


def parse_address_or_off(text: str) -> Address | None:
    return None if text.lower() == "off" else parse_address(text)


def parse_shards(text: str) -> Shards:
    """Read ``0-3/8``, ``0,2/4``, or ``4`` for all four. Raises ValueError."""
    match = re.fullmatch(r"(?:(?P<own>[\d,-]+)/)?(?P<total>\d{1,4})", text.replace(" ", ""))
    if match is None:
        raise ValueError("not a list of shards")
    total = int(match["total"])
    shards = set() if match["own"] else set(range(total))
    for part in match["own"].split(",") if match["own"] else []:
        ends = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", part)
        if ends is None or not (run := range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
            raise ValueError("not a shard, or a run of them")
        shards.update(run)
    if not shards or max(shards) >= total:
        raise ValueError("no such shard")
    return tuple(sorted(shards)), total
