"""What outlasts a shared game: the group's best results, and a copy in each mover's history."""

from functools import partial

from bot.contests.services import Services
from bot.core.loaded_game import LoadedGame
from bot.core.services import PlayServices
from bot.core.transaction import PlayerTransaction
from bot.features.together import records
from bot.features.together.records import BESTS, TABLES, GroupBest, GroupBests, ended_name
from bot.players.games import SavedGame, Tallied, Uncounted
from bot.players.history import keep
from bot.players.keys import PLAYER, game_name, group_space, player_space
from bot.players.known_deals import note_seen
from bot.players.player import Player
from bot.players.sharing import Sharing
from bot.storage.base import Rank, Write
from bot.storage.records import Transaction, change_record, load, transact
from engine.view import View

_COPY_KEPT_FOR = 30 * 24 * 3600


def _key_of(view: View) -> str:
    return f"{view.variant.key} {view.suits}"


async def read_best(services: Services, group_key: str, view: View) -> GroupBest:
    """How the group has done at this variant and number of suits."""
    bests = await load(services.store, group_space(group_key), BESTS, GroupBests) or GroupBests()
    return bests.by_game.get(_key_of(view), GroupBest())


async def count_result(tx: PlayerTransaction, game: LoadedGame) -> None:
    saved = game.saved
    if saved.sharing is None:
        return
    saved.tallied = Tallied.ENDED
    if not saved.game.moves:
        return
    bests = await tx.records.get(BESTS, GroupBests) or GroupBests()
    best = bests.by_game.setdefault(_key_of(saved.view()), GroupBest())
    best.played += 1
    best.won += saved.game.won
    is_unaided = saved.game.won and not (saved.game.hints or saved.practice)
    if is_unaided and (best.fewest_moves is None or saved.game.moves < best.fewest_moves):
        best.fewest_moves, best.set_by = saved.game.moves, saved.id
    tx.records.put(BESTS, bests)
    tx.records.put(ended_name(saved.id), saved, _COPY_KEPT_FOR)
    await tx.run_soon(records.KeepSharedGame(tx.owner.key, saved.id))


async def keep_shared_game(services: PlayServices, job: records.KeepSharedGame) -> None:
    store, space, name = services.store, group_space(job.group_key), ended_name(job.game_id)
    ended = await load(store, space, name, SavedGame)
    if ended is None or ended.sharing is None:
        return
    for key in filter(None, (ended.sharing.players[place] for place in ended.sharing.have_moved)):
        await transact(store, player_space(key), partial(_keep_copy, ended, services.clock()))
    await store.commit(space, {}, [Write(name, None)])


async def _keep_copy(ended: SavedGame, now: float, own: Transaction) -> None:
    player = await own.get(PLAYER, Player) or Player()
    if player.is_forgotten or await own.get(game_name(ended.id), SavedGame):
        return
    copy = SavedGame(id=ended.id, table=ended.table, started=ended.started, ended=ended.ended)
    copy.played_at, copy.time_left_out = ended.played_at, ended.time_left_out
    copy.uncounted, copy.tallied, copy.aside_at = Uncounted.SHARED, Tallied.ENDED, ended.revision
    await note_seen(own, copy.game)
    await keep(own, copy, now, spared=player.game_ids)
    own.put(PLAYER, player)


async def note_at_table(tx: PlayerTransaction, sharing: Sharing) -> None:
    """List the group in the actor's own records, so that /forget finds their name there."""
    if tx.actor.key in (sharing.starter, *sharing.players):
        listed = Rank(TABLES, tx.owner.key, tx.now)
        await tx.store.commit(player_space(tx.actor.key), {}, [], [listed])


async def forget(tx: PlayerTransaction, _groups: set[str]) -> None:
    for group_key in await tx.take_members(TABLES):
        space = group_space(group_key)
        if group := await load(tx.store, space, PLAYER, Player):
            erase = partial(_erase, tx.actor.key)
            await change_record(tx.store, space, game_name(group.active_game), SavedGame, erase)
            await tx.services.jobs.add(records.ShowTable(group_key), tx.now)


def _erase(key: str, saved: SavedGame) -> None:
    sharing = saved.sharing
    if sharing is None:
        return
    if key in sharing.players:
        place = sharing.players.index(key)
        sharing.players[place] = sharing.names[place] = ""
    for step in sharing.recent:
        step.player = "" if step.player == key else step.player
    sharing.starter = "" if sharing.starter == key else sharing.starter
    sharing.seats = [other for other in sharing.seats if other != key]
