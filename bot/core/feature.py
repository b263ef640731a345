"""What a feature can add to the core, and what the core announces to it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from bot.contests.contest import Contest
from bot.contests.rules import ContestFeature
from bot.core.actions import Origin
from bot.core.game_rules import GameRules
from bot.core.loaded_game import LoadedGame
from bot.core.permissions import Access
from bot.core.profiles import Profile
from bot.players.games import SavedGame, Side

if TYPE_CHECKING:
    from bot.core.services import PlayServices
    from bot.core.transaction import PlayerTransaction

_GameSubscriber: TypeAlias = Callable[["PlayerTransaction", LoadedGame], Awaitable[None]]


@dataclass(kw_only=True)
class Feature(ContestFeature):
    """One feature's rules. `bot.features.for_play` lists them all.

    A subscriber that is given a transaction runs inside it: its changes land with the request's,
    or not at all. Anything else that it does must bear repeating.
    """

    actions: dict[type, Callable[["PlayerTransaction", Any], Awaitable[Any]]] = field(
        default_factory=dict
    )
    game_actions: dict[type, Callable[["PlayerTransaction", LoadedGame, Any], Awaitable[Any]]] = (
        field(default_factory=dict)
    )
    """The actions that are about one game. Each function is given that game."""
    jobs: dict[type, Callable[["PlayServices", Any], Awaitable[float | None]]] = field(
        default_factory=dict
    )
    """Each function returns when to run its job again, if ever."""
    game_rules: dict[Side, GameRules] = field(default_factory=dict)
    links: dict[str, Callable[["PlayServices", Origin, str], Awaitable[object]]] = field(
        default_factory=dict
    )
    """By prefix: what the rest of a link's payload asks for, or None if it is damaged."""
    grants_access: tuple[
        Callable[["PlayerTransaction", LoadedGame], Awaitable[Access | None]], ...
    ] = ()
    """Asked when someone other than its owner wants a game. With no answer, they are refused."""

    on_game_dealt: tuple[Callable[["PlayerTransaction", SavedGame], Awaitable[None]], ...] = ()
    """Told of a new casual game before it is first saved."""
    on_game_loaded: tuple[_GameSubscriber, ...] = ()
    """Told again before a save that may change how the game compares with other people's."""
    on_game_ended: tuple[_GameSubscriber, ...] = ()
    """Told before the save in which a game is first over."""
    on_game_dropped: tuple[_GameSubscriber, ...] = ()
    """Told when a new game replaces an unfinished one."""
    on_contest_entered: tuple[
        Callable[["PlayerTransaction", Contest, str], Awaitable[None]], ...
    ] = ()
    """Told the contest, and the key of the group that the player enters it for."""
    on_profile_read: tuple[Callable[["PlayerTransaction", Profile], Awaitable[Profile]], ...] = ()
    on_forget: tuple[Callable[["PlayerTransaction", set[str]], Awaitable[None]], ...] = ()
    """Told to erase a player, with the keys of the groups that they have played for."""
