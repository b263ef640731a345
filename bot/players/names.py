"""What a player is called where their own name is private, or cannot be seen."""

import unicodedata
import zlib

_SPIDERS = [
    "Araneus",
    "Argiope",
    "Atypus",
    "Dolomedes",
    "Eresus",
    "Evarcha",
    "Hogna",
    "Lycosa",
    "Maratus",
    "Misumena",
    "Nephila",
    "Pardosa",
    "Pisaura",
    "Portia",
    "Salticus",
    "Tegenaria",
]
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159"
"""Unicode classes these as letters or symbols, but they are drawn as nothing."""


def alias_of(user_key: str) -> str:
    """A genus of spider and a number. Many players share each, so it gives no account away."""
    number, genus = divmod(zlib.crc32(user_key.encode()), len(_SPIDERS))
    return f"{_SPIDERS[genus]} {number % 900 + 100}"


def visible_part(name: str) -> str:
    """A name without its spaces, its marks, and whatever else takes up no ink of its own."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFC", name)
        if unicodedata.category(letter)[0] not in "CMZ" and letter not in _BLANKS
    )
