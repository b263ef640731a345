"""Players' names, fit to show in a list."""

import unicodedata
from collections import Counter
from collections.abc import Mapping

from bot.contests.contest import short_id

_LONGEST = 24


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """By player's key. Those who share a name, or have none, get a tag that is always the same."""
    short = {key: _shortened(name) for key, name in names.items()}
    uses = Counter(map(_likeness, short.values()))
    return {
        key: name
        if _likeness(name) and uses[_likeness(name)] == 1
        else f"{name} {_tag(key)}".strip()
        for key, name in short.items()
    }


def _shortened(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= _LONGEST else name[: _LONGEST - 1] + "…"


def _likeness(name: str) -> str:
    visible = (letter for letter in name if unicodedata.category(letter)[0] not in "CZ")
    return unicodedata.normalize("NFKC", "".join(visible)).casefold()


def _tag(user_key: str) -> str:
    return f"({short_id(user_key, length=3)})"
