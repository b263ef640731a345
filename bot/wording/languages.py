"""Everything a player reads goes through gettext, in the language of the request in hand."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from io import BytesIO

from bot.support.languages import LANGUAGES

_language = ContextVar("language", default="en")


def language_for(tag: str | None) -> str:
    """The nearest that we have to a client's ``pt-br`` or a terminal's ``de_AT.UTF-8``."""
    first = (tag or "").replace("-", "_").partition(".")[0].partition("_")[0].lower()
    return next((code for code in LANGUAGES if code.partition("_")[0] == first), "en")


def use_language(tag: str | None) -> None:
    """Switch to a language for the rest of this task."""
    _language.set(language_for(tag))


def present_language() -> str:
    return _language.get()


@contextmanager
def speaking(tag: str | None) -> Iterator[None]:
    token = _language.set(language_for(tag))
    try:
        yield
    finally:
        _language.reset(token)


def _(message: str) -> str:
    return _translations(_language.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(_language.get()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message that is translated later, where it is shown."""
    return message


@cache
def _translations(language: str) -> gettext.NullTranslations:
    """Load a catalogue. It is compiled here, so a correction needs no build step."""
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    with files("bot.wording").joinpath(f"locale/{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
