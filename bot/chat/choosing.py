"""What a command's words choose. A second value for one thing never replaces the first."""

import re
from collections.abc import Iterable
from typing import Any

from bot.chat.refusals import contradiction, unknown_words


class Chosen(dict[str, Any]):
    """Each thing that has been chosen so far, by name."""

    def __init__(self, example: str) -> None:
        super().__init__()
        self.example = example

    def choose(self, name: str, value: object, word: str) -> None:
        """Note what a word chooses. Declines if an earlier word chose otherwise."""
        if self.setdefault(name, value) != value:
            raise contradiction(word, self.example)


def name_and_page(words: Iterable[str], example: str) -> tuple[str, int]:
    """Read at most one name of a table, and one page number, which is 1 if left out."""
    chosen = Chosen(example)
    for word in words:
        if not word.isdecimal():
            if chosen.setdefault("name", word) != word:  # Either of them may be the wrong one.
                raise unknown_words(f"{chosen['name']} {word}", example)
        elif int(word):
            chosen.choose("page", int(word), word)
        else:
            raise unknown_words(word, example)
    return chosen.get("name", ""), chosen.get("page", 1)


def id_in(text: str, example: str) -> str:
    """Read the id that a button gives a command. The terminal has players type it."""
    if text and not re.fullmatch(r"[a-z2-7]{12}", text):
        raise unknown_words(text, example)
    return text
