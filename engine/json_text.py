"""From a file's text to the JSON values in it, with the line of any fault."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from engine.pasting.written_cards import cards_in_text

_NOT_A_SEPARATOR = re.compile(r"[^\s,]")
_JSON_START = re.compile(r'\A\s*+(?:\{|\[\s*+[\["])|\{\s*+"')
_COMMENT = re.compile(r'(?!\[\s*+[\]\["])(?:(?!\[\s*+\{)[^{\n])+')
"""Text outside the tables, as far as the end of its line or the start of a table."""
_PART_OF_A_TABLE = re.compile(r'\}|"\s*+:|\[\s*+\d+\s*+,|^[\d\]][\d\s,;>\]-]*+$')


class TableFileError(ValueError):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)


class OtherFileError(TableFileError):
    """It is a picture, a document or another program's saved game."""

    def __init__(self) -> None:
        super().__init__(
            "this is not a table file: pictures and other programs' files are not read"
        )


class FieldError(Exception):
    """A fault in one table. Searching its text for each value of ``near`` finds the line."""

    def __init__(self, cause: str, *near: object) -> None:
        super().__init__(cause)
        self.near = near


def holds_json(text: str) -> bool:
    return bool(_JSON_START.search(text))


def line_at(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1


def json_values(text: str) -> Iterator[tuple[Any, int, int]]:
    """Yield each table's JSON, start and end. An array is walked here, to keep line numbers."""
    decoder = json.JSONDecoder(object_pairs_hook=_object)
    at, array_start = 0, None
    while found := _NOT_A_SEPARATOR.search(text, at):
        at = found.start()
        if array_start is None and (comment := _COMMENT.match(text, at)):
            if _PART_OF_A_TABLE.search(comment[0]) or cards_in_text(comment[0]):
                cause = f"{excerpt(comment[0])} is outside the braces of any table"
                raise TableFileError(cause, line_at(text, at))
            at = comment.end()
            continue
        if array_start is None and text[at] == "[":
            array_start, at = at, at + 1
            continue
        if array_start is not None and text[at] == "]":
            array_start, at = None, at + 1
            continue
        try:
            value, end = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            cause = f"this is not valid JSON ({error.msg.lower()}: column {error.colno})"
            raise TableFileError(cause, error.lineno) from None
        except FieldError as error:
            raise TableFileError(str(error), line_at(text, at)) from None
        except (RecursionError, ValueError):
            cause = "this JSON is nested too deeply or holds too long a number"
            raise TableFileError(cause, line_at(text, at)) from None
        yield value, at, end
        at = end
    if array_start is not None:
        raise TableFileError(
            "the array that opens here has no closing ]", line_at(text, array_start)
        )


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object with lower-case names and no nulls, refusing a repeated name."""
    names = [name.strip().lower() for name, _ in pairs]
    for name, times in Counter(names).items():
        if times > 1:
            raise FieldError(f"{excerpt(name)} is given twice in one table")
    return {name: value for name, (_, value) in zip(names, pairs, strict=True) if value is not None}


def excerpt(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 40 else text[:39] + "…"
