"""Quoting what a player wrote, so that it stays text."""

import re
import unicodedata

_DIRECTION_CONTROLS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_LINK_STARTS = re.compile(r"([@/#<$]|[.:](?=[^\s\d]))")


def plain(text: str, limit: int = 32) -> str:
    """Make a player's words fit to quote: one short line, with no link or mention in it."""
    visible = (
        letter
        for letter in " ".join(text.split())
        if unicodedata.category(letter) not in ("Cc", "Cs") and letter not in _DIRECTION_CONTROLS
    )
    line = "".join(visible).replace("\u2060", "")
    if len(line) > limit:
        line = line[: limit - 1] + "…"
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in line):
        line = f"\u2068{line}\u2069"  # Or right-to-left letters would reorder the line around them.
    return inert(line)


def inert(text: str) -> str:
    """Put an invisible word joiner wherever a client would begin a link or a mention."""
    return _LINK_STARTS.sub("\\1\u2060", text)


def unquoted(text: str) -> str:
    """What a player meant, if they have pasted text that `inert` changed."""
    return re.sub("([@/#<$.:])\u2060", r"\1", text)
