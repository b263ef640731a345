"""What a feature can add to the page."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from bot.core.links import TableTarget
from bot.core.snapshots import Snapshot
from bot.page.frames import Answer, PageRequest, TableJson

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
    opens: tuple[Callable[["PageSession", TableTarget], Awaitable[Snapshot | None]], ...] = ()
    """Finds another owner's game that a page starts with, or refuses it. None is for no opinion."""
    while_showing: tuple[Callable[["PageSession"], Coroutine[None, None, None]], ...] = ()
    """Is cancelled, and run anew, whenever the page's game or its player's lobby changes."""
    on_news: dict[str, Callable[..., Awaitable[None]]] = field(default_factory=dict)
    """By the first word of a `Change.news`. It is given the session and the other words."""
    on_visited_table: tuple[Callable[["PageSession", Snapshot, TableJson], None], ...] = ()
    """Amends the table of another owner's game."""


def acting(action_for: Callable[[Any], Any]) -> _Respond:
    """Make the answer to a request that is one action, whose outcome is then shown."""
    return lambda session, request: session.act_and_show(request, action_for(request))
