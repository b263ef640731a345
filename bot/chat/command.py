"""A command, and the fields that a platform may offer for it."""

from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, TypeAlias

from bot.chat.replies import Reply
from bot.wording.languages import _

if TYPE_CHECKING:
    from bot.chat.context import Context

YES = "yes"
"""The word that confirms a question."""
Suggestions: TypeAlias = list[tuple[str, str]]
"""Pairs of a label and a value."""


@dataclass(frozen=True, slots=True)
class Option:
    """A field of a slash command. Platforms that have fields join their values into the text."""

    name: str
    summary: str
    required: bool = False
    choices: tuple[tuple[str, str], ...] = ()
    """Pairs of a label and a value."""
    template: str = "{}"
    suggest: Callable[["Context"], Awaitable[Suggestions]] | None = None
    """Offers values for what has been typed so far, which is the request's text."""
    is_file: bool = False


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    summary: str
    run: Callable[["Context"], Awaitable[Reply]]
    example: str = ""
    options: tuple[Option, ...] = ()
    _: KW_ONLY
    place: int = 0
    """Where the menus list it, lowest first, and under which topic of /help. With 0 it still
    answers, but is not listed."""
    is_main: bool = False
    """It is among the ten or so on the first screen of /help, and in Telegram's menu."""
    other_name: str = ""
    """A second name that it answers to. It is listed only where unlisted commands cannot work."""
    needs_table: bool = False
    """It is listed only where there is a browser table to open."""
    keeps_question: bool = False
    """It leaves a question that waits for a yes open. Any other command answers it with no."""
    anonymous: bool = False
    """Whether someone who speaks as a group or channel may use it."""
    subcommands: tuple["Command", ...] = ()
    words: tuple[str, ...] | None = None
    """If given, it takes one of these or none. Otherwise it uses or refuses each word itself."""
    takes_names: bool = False
    """Its words may be a name or a code, so they are not read as the player's language."""
    takes_a_paste: bool = False
    """Its text may be long and have many lines, and it sets its own limit."""


def help_line(prefix: str, command: Command) -> str:
    usage = f"{prefix}{command.name} {command.example}".strip()
    return f"{usage} – {_(command.summary)}"


def choices(*words: str) -> tuple[tuple[str, str], ...]:
    """An option's choices, each of which is its own label."""
    return tuple((word, word) for word in words)
