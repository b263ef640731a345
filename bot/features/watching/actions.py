"""Opening a game to watchers, and admitting them. Only its `Audience` lets anyone see a game."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.contests.lifecycle import load_game_of
from bot.contests.services import Services
from bot.contests.standings import standings_of
from bot.core.actions import Action, Origin
from bot.core.feature import Feature
from bot.core.groups import group_here
from bot.core.loaded_game import LoadedGame
from bot.core.outcomes import Done
from bot.core.permissions import Access
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.services import PlayServices
from bot.core.snapshots import GameRef, Permit
from bot.core.transaction import PlayerTransaction
from bot.features.watching import records
from bot.features.watching.records import Audience, PostedGames, Watcher, WatchLink, audience_name
from bot.players.identity import Owner
from bot.players.keys import WATCHED, board_name, group_space, player_space
from bot.storage.base import Rank, Write
from bot.storage.jobs import queue_for
from bot.storage.records import change_record, create_record, load
from bot.support.ids import is_id, short_id

WATCH_PREFIX = "w_"
_COMEBACK_SECONDS = 3600
"""For this long after their time is up, a watcher can go on without the link or the group."""
_MOST_POSTED = 20
_RIVALS_READ = 100


@dataclass(frozen=True, slots=True)
class Watchable:
    """A game that they may watch. It does not give away its player's id."""

    id: str
    name: str
    is_ranked: bool


@dataclass(frozen=True, slots=True)
class Watching:
    ref: GameRef
    """For `Play.look`, for as long as they are admitted."""
    name: str


@dataclass(frozen=True, slots=True)
class OwnAudience:
    watchers: tuple[str, ...]
    """The names of those who are watching now."""
    is_open: bool
    payload: str
    """Of the link that lets anyone watch; empty unless there is one."""


@dataclass(frozen=True)
class ListWatchable(Action[tuple[Watchable, ...]]):
    """List the games shown in this group, and rivals' in contests where their own is over."""

    origin: Origin


@dataclass(frozen=True)
class Watch(Action[Watching]):
    """Begin to watch a `Watchable` or the game of a link. With neither, go on with their last."""

    origin: Origin
    id: str = ""
    code: str = ""
    is_sure: bool = False
    """Whether they accept that a resignation in the same contest becomes final."""


@dataclass(frozen=True)
class StopWatching(Action[Done]):
    pass


@dataclass(frozen=True)
class ChangeAudience(Action[OwnAudience]):
    """See who is watching their casual game. True makes a link to it, and False stops everyone."""

    is_open: bool | None = None


@dataclass(frozen=True, slots=True)
class _Found:
    player: str
    game_id: str
    name: str
    is_ranked: bool = False

    @property
    def id(self) -> str:
        return watchable_id(self.player, self.game_id)


def watchable_id(player_key: str, game_id: str) -> str:
    return short_id("watch", player_key, game_id)


async def read_audience(services: Services, player_key: str, game_id: str) -> Audience:
    space = player_space(player_key)
    return await load(services.store, space, audience_name(game_id), Audience) or Audience()


async def change_audience(
    services: Services, player_key: str, game_id: str, change: Callable[[Audience], object]
) -> None:
    """Change an audience, unless there is none."""
    space, name = player_space(player_key), audience_name(game_id)
    await change_record(
        services.store, space, name, Audience, change, lifetime=records.OPEN_SECONDS
    )


async def note_posted(tx: PlayerTransaction, origin: Origin) -> None:
    """Open their casual game to a group in which they have shown it, unless they stopped that."""
    game_id, key = tx.player.casual, tx.actor.key
    if tx.player.posted == f"{game_id} {origin.chat.key}":
        return
    tx.player.posted = f"{game_id} {origin.chat.key}"
    group, audience = await group_here(tx.services, origin.chat), await _own_audience(tx)
    if audience.is_closed:
        return
    audience.groups = list(dict.fromkeys([*audience.groups, group.key]))
    _put_own_audience(tx, audience)
    tx.records.rank(records.AUDIENCES, group_space(group.key), tx.now)

    def add(posted: PostedGames) -> None:
        others = [item for item in posted.games.items() if item[0] != key]
        posted.games = dict([*others, (key, game_id)][-_MOST_POSTED:])

    space = group_space(group.key)
    await change_record(
        tx.store, space, records.POSTED, PostedGames, add, PostedGames, records.OPEN_SECONDS
    )


async def change_own_audience(tx: PlayerTransaction, action: ChangeAudience) -> OwnAudience:
    if await tx.find(tx.player.casual) is None:
        raise RefusedError(Reason.NO_GAME)
    audience = await _own_audience(tx)
    if action.is_open is False:
        # Those who watch in the chat stay only until their boards say that it has stopped.
        to_tell = {
            key: Watcher("", 0, old.shown) for key, old in audience.watchers.items() if old.shown
        }
        audience = Audience(is_closed=True, watchers=to_tell)
    elif action.is_open:
        audience.is_closed, tx.player.posted = False, ""
        audience.code = audience.code or secrets.token_hex(8)
        link, space = (
            WatchLink(player=tx.actor.key, game=tx.player.casual),
            records.link_space(audience.code),
        )
        await create_record(tx.store, space, records.LINK, link, records.OPEN_SECONDS)
        tx.records.rank(records.AUDIENCES, space, tx.now)
    if action.is_open is not None:
        _put_own_audience(tx, audience)
        tx.changed.add(tx.player.casual)  # A watcher's page looks again.
    names = tuple(watcher.name for watcher in audience.present(tx.now).values())
    payload = WATCH_PREFIX + audience.code if audience.code else ""
    return OwnAudience(names, bool(audience.groups or audience.code), payload)


async def _own_audience(tx: PlayerTransaction) -> Audience:
    return await tx.records.get(audience_name(tx.player.casual), Audience) or Audience()


def _put_own_audience(tx: PlayerTransaction, audience: Audience) -> None:
    audience.name = tx.actor.name[:64] or audience.name
    tx.records.put(audience_name(tx.player.casual), audience, records.OPEN_SECONDS)
    tx.records.rank(records.AUDIENCES, audience_name(tx.player.casual), tx.now)


async def list_watchable(tx: PlayerTransaction, action: ListWatchable) -> tuple[Watchable, ...]:
    found = await _find_all(tx, action.origin)
    return tuple(Watchable(game.id, game.name, game.is_ranked) for game in found)


async def _find_all(tx: PlayerTransaction, origin: Origin) -> list[_Found]:
    found = []
    for contest_id in tx.player.contests:
        own = await tx.read(contest_id)
        if (
            own
            and own.contest
            and own.contest.is_running(tx.now)
            and own.is_attempt_open
            and own.saved.is_over
        ):
            rows = await standings_of(tx.store, own.contest).rows(0, _RIVALS_READ)
            playing = [row for row in rows if row.entry.result and not row.entry.is_done]
            found += [
                _Found(row.key, contest_id, row.entry.name, True)
                for row in playing
                if row.key != tx.actor.key
            ]
    if origin.chat.is_group:
        key = (await group_here(tx.services, origin.chat)).key
        posted = (
            await load(tx.store, group_space(key), records.POSTED, PostedGames) or PostedGames()
        )
        for player, game_id in reversed(posted.games.items()):
            audience = await read_audience(tx.services, player, game_id)
            if (
                player != tx.actor.key
                and key in audience.groups
                and await _is_on(tx, player, game_id)
            ):
                found.append(_Found(player, game_id, audience.name))
    return found


async def _is_on(tx: PlayerTransaction, player_key: str, game_id: str) -> bool:
    saved = await load_game_of(tx.store, player_key, game_id)
    return saved is not None and not saved.is_over and not saved.is_aside


async def watch(tx: PlayerTransaction, action: Watch) -> Watching:
    found = await _find(tx, action)
    if found.is_ranked:
        await _end_own_attempt(tx, found.game_id, is_sure=action.is_sure)
    key = tx.actor.key

    def admit(audience: Audience) -> None:
        audience.watchers = audience.present(tx.now - _COMEBACK_SECONDS)
        if audience.is_closed:
            raise RefusedError(Reason.CANNOT_WATCH)
        if key not in audience.watchers and len(audience.watchers) >= records.MAX_WATCHERS:
            raise RefusedError(Refusal(Reason.TOO_MANY_WATCHERS, limit=records.MAX_WATCHERS))
        shown = audience.watchers[key].shown if key in audience.watchers else ""
        name = "" if found.is_ranked else tx.actor.name[:64]
        audience.watchers[key] = Watcher(name, tx.now + records.WATCH_SECONDS, shown)
        audience.name = found.name

    await _leave(tx, unless=(found.player, found.game_id))
    space, name = player_space(found.player), audience_name(found.game_id)
    await change_record(tx.store, space, name, Audience, admit, Audience, records.OPEN_SECONDS)
    await tx.store.commit(space, {}, [], [Rank(records.AUDIENCES, name, tx.now)])
    tx.player.watching = (found.player, found.game_id)
    return Watching(GameRef(found.game_id, owner=Owner(found.player)), found.name)


async def _find(tx: PlayerTransaction, action: Watch) -> _Found:
    if action.code:
        space = records.link_space(action.code)
        link = await load(tx.store, space, records.LINK, WatchLink) if is_id(action.code) else None
        audience = await read_audience(tx.services, link.player, link.game) if link else Audience()
        if link and audience.code == action.code and link.player != tx.actor.key:
            return _Found(link.player, link.game, audience.name)
    elif action.id:
        for found in await _find_all(tx, action.origin):
            if found.id == action.id:
                return found
    elif tx.player.watching:
        player, game_id = tx.player.watching
        audience = await read_audience(tx.services, player, game_id)
        if tx.actor.key in audience.present(tx.now - _COMEBACK_SECONDS):
            return _Found(player, game_id, audience.name, game_id in tx.player.contests)
    raise RefusedError(Reason.CANNOT_WATCH)


async def _end_own_attempt(tx: PlayerTransaction, contest_id: str, *, is_sure: bool) -> None:
    """Whoever has seen a rival's cards must never play that deal on."""
    own = await tx.find(contest_id)
    if own is None or not own.saved.is_over:
        raise RefusedError(Reason.STILL_IN_CONTEST)
    if own.permits(Permit.RESUME) and not is_sure:
        raise RefusedError(Reason.WOULD_END_ATTEMPT)
    if own.saved.resignation is not None:
        own.saved.resignation = None
        await tx.save(own)


async def stop_watching(tx: PlayerTransaction, _action: StopWatching) -> Done:
    await _leave(tx)
    return Done()


async def _leave(tx: PlayerTransaction, unless: tuple[str, str] | None = None) -> None:
    if tx.player.watching and tx.player.watching != unless:
        await change_audience(
            tx.services, *tx.player.watching, lambda a: a.watchers.pop(tx.actor.key, None)
        )
        tx.player.watching = None


async def follow_in_chat(services: Services, watcher_key: str, ref: GameRef, shown: str) -> None:
    """Have a watcher's board in the chat kept up to date. ``shown`` stands for what it shows."""
    assert ref.owner
    await note_shown(services, ref.owner.key, ref.id, {watcher_key: shown})
    job = records.UpdateWatchers(ref.owner.key, ref.id, queue_for(watcher_key))
    await services.jobs.add(job, services.clock())


async def note_shown(
    services: Services, player_key: str, game_id: str, shown: dict[str, str]
) -> None:
    def note(audience: Audience) -> None:
        for key in shown.keys() & audience.watchers.keys():
            audience.watchers[key].shown = shown[key]

    await change_audience(services, player_key, game_id, note)


async def _grant_access(tx: PlayerTransaction, game: LoadedGame) -> Access | None:
    """Admit those in the audience. In a contest, their own attempt must be over for good."""
    audience = await tx.records.get(audience_name(game.saved.id), Audience)
    if tx.owner.is_group or audience is None or tx.actor.key not in audience.present(tx.now):
        return None
    if game.contest and not game.contest.is_revealed:
        own = await load_game_of(tx.store, tx.actor.key, game.saved.id)
        if own is None or own.can_go_on:
            return None
    return Access.WATCH


async def _read_link(_services: PlayServices, origin: Origin, code: str) -> Watch | None:
    return Watch(origin, code=code) if is_id(code) else None


async def _forget(tx: PlayerTransaction, _groups: set[str]) -> None:
    await _leave(tx)
    tx.records.delete(board_name(WATCHED))
    for name in await tx.take_members(records.AUDIENCES):
        if name.startswith(audience_name("")):
            tx.records.delete(name)
        elif name.startswith(records.link_space("")):
            await tx.store.commit(name, {}, [Write(records.LINK, None)])
        else:
            drop = partial(_drop_posted, tx.actor.key)
            await change_record(
                tx.store, name, records.POSTED, PostedGames, drop, lifetime=records.OPEN_SECONDS
            )


def _drop_posted(key: str, posted: PostedGames) -> None:
    posted.games.pop(key, None)


FEATURE = Feature(
    actions={
        ListWatchable: list_watchable,
        Watch: watch,
        StopWatching: stop_watching,
        ChangeAudience: change_own_audience,
    },
    links={WATCH_PREFIX: _read_link},
    grants_access=(_grant_access,),
    on_forget=(_forget,),
)
