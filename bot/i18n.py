"""Everything a player reads goes through gettext, in the language of the request in hand."""

import gettext
from contextvars import ContextVar

_ENGLISH = gettext.NullTranslations()
_translations = ContextVar("translations", default=_ENGLISH)


def _(message: str) -> str:
    return _translations.get().gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.get().ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message that is translated later, where it is shown."""
    return message
