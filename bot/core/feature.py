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

_Tx: TypeAlias = "PlayerTransaction"
_GameSubscriber: TypeAlias = Callable[[_Tx, LoadedGame], Awaitable[None]]
_Perform: TypeAlias = Callable[[_Tx, Any], Awaitable[Any]]
_PerformOnGame: TypeAlias = Callable[[_Tx, LoadedGame, Any], Awaitable[Any]]
_RunJob: TypeAlias = Callable[["PlayServices", Any], Awaitable[float | None]]
_ReadLink: TypeAlias = Callable[["PlayServices", Origin, str], Awaitable[object]]


@dataclass(kw_only=True)
class Feature(ContestFeature):
    """One feature's rules. `bot.features.for_play` lists them all.

    A subscriber that is given a transaction runs inside it: its changes land with the request's,
    or not at all. Anything else that it does must bear repeating.
    """

    actions: dict[type, _Perform] = field(default_factory=dict)
    game_actions: dict[type, _PerformOnGame] = field(default_factory=dict)
    """The actions that are about one game. Each function is given that game."""
    jobs: dict[type, _RunJob] = field(default_factory=dict)
    """Each function returns when to run its job again, if ever."""
    game_rules: dict[Side, GameRules] = field(default_factory=dict)
    links: dict[str, _ReadLink] = field(default_factory=dict)
    """By prefix: what the rest of a link's payload asks for, or None if it is damaged."""
    grants_access: tuple[Callable[[_Tx, LoadedGame], Awaitable[Access | None]], ...] = ()
    """Asked when someone other than its owner wants a game. With no answer, they are refused."""

    find_challenge_seed: tuple[Callable[[_Tx, str], Awaitable[str | None]], ...] = ()
    """Asked for the seed of a challenge's deal, which the friend who answers it is not given."""
    on_game_dealt: tuple[Callable[[_Tx, SavedGame], Awaitable[None]], ...] = ()
    """Told of a new casual game before it is first saved."""
    on_game_loaded: tuple[_GameSubscriber, ...] = ()
    """Told of a game when it is read, and before a save that may change how it compares."""
    on_game_ended: tuple[_GameSubscriber, ...] = ()
    """Told before the save in which a game is first over."""
    on_game_saved: tuple[_GameSubscriber, ...] = ()
    """Told before every save."""
    on_game_put_aside: tuple[_GameSubscriber, ...] = ()
    """Told before a game is stored in its player's history, finished or not."""
    on_game_reopened: tuple[Callable[[_Tx, SavedGame], Awaitable[None]], ...] = ()
    """Told of a game that was aside, before it is stored as an open one."""
    on_contest_entered: tuple[Callable[[_Tx, Contest, str], Awaitable[None]], ...] = ()
    """Told the contest, and the key of the group that the player enters it for."""
    on_profile_read: tuple[Callable[[_Tx, Profile], Awaitable[Profile]], ...] = ()
    on_forget: tuple[Callable[[_Tx, set[str]], Awaitable[None]], ...] = ()
    """Told to erase a player, with the keys of the groups that they have played for."""
