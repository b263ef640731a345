"""Reading ``.env``. A line that was meant as a setting is used, or else named.

No message quotes a value, or a line, since it may be a secret.
"""

import difflib
import json
import re
from collections.abc import Collection, Mapping
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from bot.support.errors import StartError

_MISSAVED = re.compile(r"[._]?env(\.(txt|text|rtf|env|example))*[. ]*", re.IGNORECASE)
"""What editors and people make of the file's name. ``.env.old`` and the like are meant."""
_OTHER_NAMES = {"TELEGRAM_BOT_TOKEN": "TELEGRAM_TOKEN", "DISCORD_BOT_TOKEN": "DISCORD_TOKEN"}
_LIKENESS = 0.88
"""One wrong letter in REDIS_URL is a slip. TELEGRAM_API_ID is not TELEGRAM_API_URL."""
_VALUES = {
    "TELEGRAM_TOKEN": re.compile(r"\d{4,}:[\w-]{20,}"),
    "DISCORD_TOKEN": re.compile(r"[MNO][\w-]{22,}\.[\w-]{6}\.[\w-]{27,}"),
    "REDIS_URL": re.compile(r"rediss?://\S+"),
}
"""The settings that can be told by their values, under whatever name."""


def read_settings(
    folder: Path, environment: Mapping[str, str], names: Collection[str]
) -> dict[str, str]:
    """The folder's ``.env``, and over it the environment. ``names`` are the settings there are."""
    file = folder / ".env"
    in_file = _read(file, names)
    values = in_file | {name: text.strip() for name, text in environment.items() if text.strip()}
    unset = [name for name in names if name not in values]
    for name, value in values.items():
        if name not in names and (meant := _meant(name, value if name in in_file else "", unset)):
            raise StartError(f"{name[:40]!r} is set, but the setting's name is {meant}.")
    for other in sorted(folder.glob("*[eE][nN][vV]*")):
        if _MISSAVED.fullmatch(other.name) and _has_unused_settings(other, file, unset):
            raise StartError(
                f"{other.name} has settings, but only a file named .env is read; rename it."
            )
    return values


def _meant(name: str, value: str, unset: list[str]) -> str | None:
    """The setting that this variable seems to stand in for."""
    if name.upper().endswith("_PROXY"):  # These are read in either case.
        return None
    alike = difflib.get_close_matches(name.upper(), unset, 1, _LIKENESS)
    by_value = [setting for setting, shape in _VALUES.items() if shape.fullmatch(value)]
    return next(
        (n for n in (_OTHER_NAMES.get(name.upper()), *alike, *by_value) if n in unset), None
    )


def _has_unused_settings(other: Path, file: Path, unset: list[str]) -> bool:
    if not other.is_file() or (file.exists() and other.samefile(file)):
        return False
    try:
        text = re.sub(r"(?m)^\s*#.*", "", _text(other))
    except StartError:
        return False
    return any(
        re.search(rf"(?i)\b{name}[ \t]*[=:][ \t]*[^\s#]", text)
        or (name in _VALUES and _VALUES[name].search(text))
        for name in unset
    )


def _text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise StartError(f"{path.name} cannot be read: {error.strerror}.") from None
    # Windows editors write UTF-16. A bad byte, as in a Latin-1 comment, must not stop the start.
    return StringIO(data.decode(json.detect_encoding(data), "replace"), newline=None).read()


def _read(path: Path, names: Collection[str]) -> dict[str, str]:
    """Empty values, such as those of a copied .env.example, are left out."""
    if not path.is_file() and not (path.is_symlink() and not path.exists()):
        return {}  # A virtual environment may have that name.
    values: dict[str, str] = {}
    for name, value, (line, number), is_broken in parse_stream(StringIO(_text(path))):
        place = f"Line {number + line[: len(line) - len(line.lstrip())].count(chr(10))} of .env"
        if is_broken or (name and value is None and name not in names):
            raise StartError(
                f"{place} should be NAME=value, all on the same line, or a comment after #."
            )
        if not name or not (value := (value or "").strip()):
            continue
        if name in names and values.get(name, value) != value:
            raise StartError(f"{place} sets {name} again; keep only one of the two lines.")
        if fault := _fault(name, value, names):
            raise StartError(f"{place} {fault}.")
        values[name] = value
    return values


def _fault(name: str, value: str, names: Collection[str]) -> str:
    if swallowed := [other for other in names if f"{other}=" in value]:
        return f"has {swallowed[0]} in another's value; give it a line of its own"
    if not re.fullmatch(r"[\w.-]+", name):
        return "should begin with a setting's name alone"
    if name not in names:
        return ""
    if not value.isprintable():
        return "has a character that cannot be seen, or a backslash between double quotes"
    if re.search(r"\$\{|^[$%]\w", value):
        return "uses a variable, but none is expanded; write the value out"
    if value[0] in "“”„‘’«`<":
        return "has a mark around its value that is not a plain quote; remove it"
    return ""
