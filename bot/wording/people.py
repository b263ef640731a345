"""Players' names, fit to show in a list."""

import unicodedata
from collections import Counter
from collections.abc import Mapping

from bot.players.names import alias_of, visible_part
from bot.support.ids import short_id

_LONGEST = 24


def distinct_names(names: Mapping[str, str]) -> dict[str, str]:
    """Shorten names, by player's key. One that is shared gets its player's own tag."""
    short = {key: _shortened(name) for key, name in names.items()}
    short = {key: name if visible_part(name) else alias_of(key) for key, name in short.items()}
    uses = Counter(map(_likeness, short.values()))
    for key, name in short.items():
        if uses[_likeness(name)] > 1:
            short[key] = f"{name} ({short_id(key, length=3)})"
    return short


def _shortened(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= _LONGEST else name[: _LONGEST - 1] + "…"


def _likeness(name: str) -> str:
    return unicodedata.normalize("NFKC", visible_part(name)).casefold()
