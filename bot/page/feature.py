"""What a feature can add to the page."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from bot.page.frames import Answer, PageRequest

if TYPE_CHECKING:
    from bot.page.session import PageSession

_Respond: TypeAlias = Callable[["PageSession", Any], Awaitable[Answer]]


@dataclass(kw_only=True)
class PageFeature:
    """One feature's part of the page's server. `bot.features.for_page` lists them all."""

    requests: dict[type[PageRequest], _Respond] = field(default_factory=dict)
    """After changing a request or its answer, run ``make frames``."""
    phrases: dict[str, str] = field(default_factory=dict)
    """Untranslated, by the name that the page's script asks for."""


def acting(action_for: Callable[[Any], Any]) -> _Respond:
    """Make the answer to a request that is one action, whose outcome is then shown."""
    return lambda session, request: session.act_and_show(request, action_for(request))
