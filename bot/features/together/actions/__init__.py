"""Starting, joining and ending a group's shared game. Its moves are the core's own actions."""

from dataclasses import dataclass, replace
from functools import partial

from bot.contests.groups import Group, group_of
from bot.contests.services import Services
from bot.core.actions import Action, Origin, SlowAction
from bot.core.feature import Feature
from bot.core.groups import adopt_language, is_admin, is_member_of, require_admin, their_groups
from bot.core.keeping import save_new_game
from bot.core.loaded_game import LoadedGame
from bot.core.outcomes import Outcome, Started
from bot.core.permissions import Access
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.searches import Search
from bot.core.snapshots import Permit
from bot.core.transaction import PlayerTransaction
from bot.features.together import records
from bot.features.together.actions.results import (
    count_result,
    forget,
    keep_shared_game,
    note_at_table,
)
from bot.features.together.rules import (
    MAX_SEATS,
    TURN_SECONDS,
    SharedRules,
    is_in_charge,
    seats_at,
    sharing_of,
)
from bot.players.games import SavedGame, Side
from bot.players.identity import Chat, Owner, User
from bot.players.keys import PLAYER, game_name, group_space
from bot.players.player import Player
from bot.players.sharing import Sharing
from bot.storage.records import load
from engine.game import Game
from engine.lines import Proof
from engine.variants import SPIDER, Variant


@dataclass(frozen=True)
class StartSharedGame(SlowAction[Started]):
    """Deal the group a new game. The actor and ``table`` are as `at_table` gives them."""

    origin: Origin
    table: Owner
    variant: Variant | None = None
    suits: int | None = None
    takes_turns: bool = False

    @property
    def owner(self) -> Owner:
        return self.table


@dataclass(frozen=True)
class RestartSharedGame(Action[Started]):
    """Begin the same deal again. Redo retraces the old moves."""

    origin: Origin


@dataclass(frozen=True)
class EndSharedGame(Action[Outcome]):
    """Like `Resign`, but an admin may do it too."""

    origin: Origin


@dataclass(frozen=True)
class TakeTurns(Action[Outcome]):
    """Have those who sit down play in order, each to the next new card, or let anyone move."""

    origin: Origin
    is_on: bool = True


@dataclass(frozen=True)
class SitDown(Action[Outcome]):
    """Join the order of play, or leave it."""

    is_seated: bool = True


async def at_table(services: Services, user: User, chat: Chat) -> tuple[User, Owner]:
    """The actor and the owner for a group's table. The caller must know that they are a member."""
    key = (await group_of(services.store, chat)).key
    return replace(user, member_of=key), Owner(key, is_group=True)


async def list_tables(tx: PlayerTransaction) -> list[tuple[Group, bool]]:
    """Their groups that have had a shared game, and for each whether that is still on."""
    found = []
    for group in await their_groups(tx):
        space = group_space(group.key)
        owner = await load(tx.store, space, PLAYER, Player)
        if owner and (
            saved := await load(tx.store, space, game_name(owner.active_game), SavedGame)
        ):
            found.append((group, not saved.is_over))
    return found


async def origin_for_game(tx: PlayerTransaction, private: Origin, game_id: str) -> Origin:
    """Where a request comes from, if it is for a group's game but was made in private."""
    for group in await their_groups(tx):
        owner = await load(tx.store, group_space(group.key), PLAYER, Player)
        if owner and owner.active_game == game_id and await is_member_of(tx, group.chat()):
            saved = await load(tx.store, group_space(group.key), game_name(game_id), SavedGame)
            chat = group.chat(sharing_of(saved).thread if saved else group.thread)
            return replace(private, chat=chat, is_admin=None, title="")
    raise RefusedError(Reason.NO_TABLE if game_id else Reason.NOT_A_GROUP)


async def start_shared_game(
    tx: PlayerTransaction, action: StartSharedGame
) -> Started | Search[Started]:
    present = await _require_may_start(tx, action)
    last = present.saved.game.opening if present else None
    variant = action.variant or (last.variant if last else SPIDER)
    suits = action.suits or (last.suits if last else 1)

    async def begin(tx: PlayerTransaction, deal: Proof) -> Started:
        await _require_may_start(tx, action)
        saved = SavedGame.begin(Game.new(variant, suits, deal.seed))
        saved.proof = deal.line
        saved.sharing = Sharing(tx.actor.key, action.origin.chat.thread, tx.now)
        _set_turns(saved.sharing, tx, is_on=action.takes_turns)
        return Started((await _replace_game(tx, saved)).snapshot(), is_proven=True)

    if ready := await tx.services.deals.take_casual(variant, suits, None):
        return await begin(tx, ready)
    tx.is_admitted = True
    return Search(partial(tx.services.deals.prove_casual, variant, suits, None), begin)


async def restart_shared_game(
    tx: PlayerTransaction, game: LoadedGame, action: RestartSharedGame
) -> Started:
    await _require_in_charge(tx, game, action.origin)
    old = sharing_of(game.saved)
    saved = SavedGame.begin(game.saved.game.restart())
    saved.proof, saved.practice = game.saved.proof, True
    saved.sharing = Sharing(tx.actor.key, old.thread, tx.now, turn_began=tx.now)
    saved.sharing.takes_turns, saved.sharing.seats = old.takes_turns, old.seats
    for key in old.seats:
        saved.sharing.place_of(key, old.name_of(key))
    return Started((await _replace_game(tx, saved)).snapshot(), is_restart=True)


async def end_shared_game(
    tx: PlayerTransaction, game: LoadedGame, action: EndSharedGame
) -> Outcome:
    game.require(Permit.MOVE)
    await _require_in_charge(tx, game, action.origin)
    game.saved.ended = tx.now
    await tx.save(game)
    return Outcome(game.snapshot())


async def take_turns(tx: PlayerTransaction, game: LoadedGame, action: TakeTurns) -> Outcome:
    game.require(Permit.MOVE)
    await _require_in_charge(tx, game, action.origin)
    _set_turns(sharing_of(game.saved), tx, is_on=action.is_on)
    await tx.save(game)
    return Outcome(game.snapshot())


async def sit_down(tx: PlayerTransaction, game: LoadedGame, action: SitDown) -> Outcome:
    game.require(Permit.MOVE)
    sharing, key = _require_shared(game), tx.actor.key
    if sharing.takes_turns and action.is_seated != (key in sharing.seats):
        if action.is_seated and len(sharing.seats) >= MAX_SEATS:
            raise RefusedError(Refusal(Reason.TOO_MANY_PLAYERS, limit=MAX_SEATS))
        order = seats_at(sharing, tx.now)
        sharing.place_of(key, tx.actor.name)
        if order and order[0] != key:  # The turn stays where it is, and keeps its clock.
            sharing.turn_began += sharing.seats.index(order[0]) * TURN_SECONDS
            sharing.seats = [*order, key] if action.is_seated else [k for k in order if k != key]
        else:
            others = [other for other in order or sharing.seats if other != key]
            sharing.seats, sharing.turn_began = [key] * action.is_seated + others, tx.now
        await tx.save(game)
    return Outcome(game.snapshot())


def _set_turns(sharing: Sharing, tx: PlayerTransaction, *, is_on: bool) -> None:
    if is_on != sharing.takes_turns:
        sharing.place_of(tx.actor.key, tx.actor.name)
        sharing.takes_turns, sharing.turn_began = is_on, tx.now
        sharing.seats = [tx.actor.key] if is_on else []


def _require_shared(game: LoadedGame) -> Sharing:
    if game.saved.sharing is None:
        raise game.refused(Reason.NO_TABLE)
    return game.saved.sharing


async def _require_in_charge(tx: PlayerTransaction, game: LoadedGame, origin: Origin) -> None:
    _require_shared(game)
    if game.saved.is_over or is_in_charge(game):
        return
    is_here = (await group_of(tx.store, origin.chat)).key == tx.owner.key
    if not (is_here and await is_admin(tx, origin)):
        raise game.refused(Reason.TABLE_IN_USE)


async def _require_may_start(tx: PlayerTransaction, action: StartSharedGame) -> LoadedGame | None:
    """Refuse unless they may deal the group a game. Returns the one that it would replace."""
    group = await group_of(tx.store, action.origin.chat)
    if not action.origin.chat.is_group or not group.key == tx.owner.key == tx.actor.member_of:
        raise RefusedError(Reason.NOT_A_GROUP)
    if not group.members_may_share:
        await require_admin(tx, action.origin)
    present = await tx.find(tx.player.active_game)
    if present:
        await _require_in_charge(tx, present, action.origin)
    await adopt_language(tx, action.origin, group)
    return present


async def _replace_game(tx: PlayerTransaction, saved: SavedGame) -> LoadedGame:
    present = await tx.find(tx.player.active_game)
    if present and not present.saved.is_over:
        present.saved.ended = tx.now
        await tx.save(present)
    tx.player.active = saved.id
    return await save_new_game(tx, saved, Side.SHARED)


async def _grant_access(tx: PlayerTransaction, game: LoadedGame) -> Access | None:
    is_member = tx.owner.is_group and tx.actor.member_of == tx.owner.key
    return Access.PLAY if is_member and game.saved.sharing else None


async def _after_change(tx: PlayerTransaction, game: LoadedGame) -> None:
    if game.saved.sharing:
        await note_at_table(tx, game.saved.sharing)
        await tx.run_soon(records.ShowTable(tx.owner.key))


FEATURE = Feature(
    actions={StartSharedGame: start_shared_game},
    game_actions={
        RestartSharedGame: restart_shared_game,
        EndSharedGame: end_shared_game,
        TakeTurns: take_turns,
        SitDown: sit_down,
    },
    jobs={records.KeepSharedGame: keep_shared_game},
    game_rules={Side.SHARED: SharedRules()},
    grants_access=(_grant_access,),
    on_game_saved=(_after_change,),
    on_game_ended=(count_result,),
    on_forget=(forget,),
)
