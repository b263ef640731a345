"""Making and reading the ids and keys that name stored things."""

import base64
import hashlib


def short_id(*parts: str, length: int = 12) -> str:
    """Hash the parts into an id.

    The same parts give the same id, which makes creating a record safe to repeat.
    """
    digest = hashlib.sha256(" ".join(parts).encode()).digest()
    return base64.b32encode(digest)[:length].decode().lower()


def is_id(text: str) -> bool:
    """Whether a player's text could be an id, and so is safe to put in a key."""
    return text.isascii() and text.isalnum()


def split_key(key: str) -> tuple[str, str]:
    """Split a player's or a group's key into its platform and its id there."""
    platform, _colon, own_id = key.partition(":")
    return platform, own_id
