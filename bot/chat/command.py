"""A command as the menu lists it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from bot.chat.replies import Reply

if TYPE_CHECKING:
    from bot.chat.context import Context

Suggestions: TypeAlias = list[tuple[str, str]]
"""Each a label and a value."""


@dataclass(frozen=True, slots=True)
class Option:
    """A field of a slash command. Platforms that have fields join their values into the text."""

    name: str
    summary: str
    required: bool = False
    choices: tuple[tuple[str, str], ...] = ()
    """Each a label and a value."""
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
    anonymous: bool = False
    """Whether someone who speaks as a group or channel may use it."""
    subcommands: tuple["Command", ...] = ()
    takes_words: bool = True
    """If not, it runs all the same, and the reply names them."""
    takes_names: bool = False
    """Its words may be a name or a code, so they are not read as the player's language."""
    takes_a_paste: bool = False
    """Its text may be long and have many lines, and it sets its own limit."""
