"""Players' names, fit to show in a list."""

import unicodedata
from collections import Counter
from collections.abc import Mapping

from bot.support.ids import short_id

_LONGEST = 24


def distinct_names(names: Mapping[str, str]) -> dict[str, str]:
    """Shorten names, by player's key. One that is shared, or blank, gets its player's own tag."""
    short = {key: _shortened(name) for key, name in names.items()}
    uses = Counter(map(_likeness, short.values()))
    for key, name in short.items():
        if not _likeness(name) or uses[_likeness(name)] > 1:
            short[key] = f"{name} ({short_id(key, length=3)})".strip()
    return short


def _shortened(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= _LONGEST else name[: _LONGEST - 1] + "…"


def _likeness(name: str) -> str:
    visible = (letter for letter in name if unicodedata.category(letter)[0] not in "CZ")
    return unicodedata.normalize("NFKC", "".join(visible)).casefold()
