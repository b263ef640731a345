"""Entering a contest, and beginning the one attempt at its deal."""

import contextlib

from bot.contests.contest import WORLD, Contest, State, contest_space, load_contest
from bot.contests.entries import STANDINGS, contest_and_entry, entry_name
from bot.contests.groups import group_of, load_group, present_tournament
from bot.contests.jobs import advance_at, refresh_posts
from bot.contests.lifecycle import stop_contest
from bot.contests.standings import ContestFullError, add_entry, standings_of
from bot.contests.summaries import summary_of
from bot.core.actions import FollowSharedLink, Join, Leave, Origin
from bot.core.groups import ask_if_member, require_group
from bot.core.keeping import put_aside
from bot.core.loaded_game import LoadedGame
from bot.core.outcomes import Done, Entered, InLobby, PastDeal
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.snapshots import GameRef
from bot.core.transaction import PlayerTransaction
from bot.players.fairness import note_deal_known, note_start
from bot.players.games import SavedGame, Uncounted
from bot.players.keys import ENTERED, game_name
from bot.storage.records import NewerRecordError, Transaction, transact
from engine.variants import VARIANTS

MAX_UNFINISHED_CONTESTS = 12
_FINISHED_KEPT = 2
_LOBBY_POST_DELAY = 5


async def join(tx: PlayerTransaction, action: Join) -> Entered | InLobby:
    contest_id = action.contest_id or await _groups_contest(tx, action.origin)
    return await take_part(tx, action.origin, await require_open_contest(tx, contest_id))


async def follow_shared_link(
    tx: PlayerTransaction, action: FollowSharedLink
) -> Entered | InLobby | PastDeal:
    contest = await load_contest(tx.store, action.contest_id)
    if contest and contest.is_revealed:
        return past_deal(contest)
    return await join(tx, Join(action.origin, action.contest_id))


def past_deal(contest: Contest) -> PastDeal:
    terms = contest.terms
    return PastDeal(VARIANTS[terms.variant], terms.suits, terms.scoring, contest.seed)


async def take_part(tx: PlayerTransaction, origin: Origin, contest: Contest) -> Entered | InLobby:
    """Open the player's game in a contest, entering them first if need be."""
    rules = tx.services.rules_of(contest)
    contest = await rules.contest_for(tx.services, contest, tx.actor.key)
    if contest.id in tx.player.contests:
        return await _reopen(tx, contest)
    row = await standings_of(tx.store, contest).row_of(tx.actor.key)
    group_key = row.entry.group if row else await _group_played_for(tx, origin, contest)
    roster = tx.services.rosters.get(origin.chat.platform)
    if origin.chat.is_group and roster and not await roster.can_reach(tx.actor):
        # Nothing is used up yet: the attempt begins only when they can see the table.
        raise RefusedError(Refusal(Reason.UNREACHABLE, contest_id=contest.id, group_key=group_key))
    return await _enter(tx, contest, group_key)


async def leave(tx: PlayerTransaction, action: Leave) -> Done:
    """Take the player out of a lobby. Once they have seen the table, they can only resign."""
    in_group = action.origin.chat.is_group
    contest_id = await _groups_contest(tx, action.origin) if in_group else tx.player.lobby

    async def withdraw(records: Transaction) -> Contest:
        contest, entry = await contest_and_entry(records, tx.actor.key)
        if contest is None or entry is None or not contest.is_on(tx.now):
            raise RefusedError(Reason.NOT_ENTERED)
        if contest.state is not State.LOBBY or entry.disqualified:
            raise RefusedError(Refusal(Reason.ALREADY_STARTED, contest_id=contest.id))
        records.delete(entry_name(tx.actor.key))
        records.rank(STANDINGS, tx.actor.key, None)
        return contest

    contest = await transact(tx.store, contest_space(contest_id), withdraw)
    tx.player.lobby = ""
    tx.changed.add("")
    await advance_at(tx.services, contest.id, tx.now)  # All the others may be ready.
    await refresh_posts(tx.services, contest, delay=_LOBBY_POST_DELAY)
    return Done()


async def call_off(tx: PlayerTransaction, contest: Contest) -> None:
    """Cancel a contest. The player's own game there is given up, so this avoids no loss."""
    own = await tx.find(contest.playing_id)
    if own and not own.saved.is_over:
        own.saved.ended = tx.now
        await tx.save(own)
    await stop_contest(tx.services, contest.id, State.CANCELLED)


async def _groups_contest(tx: PlayerTransaction, origin: Origin) -> str:
    """The id of the group's tournament, or with none on, of its daily."""
    group = await require_group(tx, origin)
    tournament = await present_tournament(tx.services, group)
    return tournament.id if tournament else group.daily


async def require_open_contest(tx: PlayerTransaction, contest_id: str) -> Contest:
    contest = await load_contest(tx.store, contest_id)
    if contest is None or not contest.is_on(tx.now):
        raise RefusedError(Reason.NO_TOURNAMENT)
    return contest


async def _reopen(tx: PlayerTransaction, contest: Contest) -> Entered:
    game = await tx.load(GameRef(contest.id))
    return Entered(game.snapshot(), is_new=False)


async def _enter(tx: PlayerTransaction, contest: Contest, group_key: str) -> Entered | InLobby:
    services, rules = tx.services, tx.services.rules_of(contest)
    await _make_room(tx)
    try:
        await rules.before_entry(services, contest, tx.actor)
        entry = await add_entry(services, contest.id, tx.actor, group_key)
    except ContestFullError as full:
        raise RefusedError(Refusal(Reason.TOO_MANY_PLAYERS, limit=full.limit)) from None
    if entry is None:
        raise RefusedError(Reason.TOO_LATE_TO_JOIN)
    if entry.result or entry.disqualified:
        raise RefusedError(Reason.ATTEMPT_USED)
    tx.records.rank(ENTERED, f"{contest.id} {group_key}", tx.now)
    if group_key != WORLD:
        tx.player.note_group(group_key)
    await tx.announce(services.features.on_contest_entered, contest, group_key)
    if contest.state is State.LOBBY:
        tx.player.lobby = contest.id
        tx.changed.add("")  # An open page shows the lobby.
        await refresh_posts(services, contest, delay=_LOBBY_POST_DELAY)
        return InLobby(summary_of(contest), rules.starts_together)
    game = await _begin_attempt(tx, contest)
    previous = await rules.previous_row(services, contest, tx.actor.key)
    return Entered(game.snapshot(), is_new=True, yesterday=previous)


async def _begin_attempt(tx: PlayerTransaction, contest: Contest) -> LoadedGame:
    saved = SavedGame.begin(contest.new_game())
    saved.id = contest.id
    saved.day = contest.day
    saved.proof = contest.proof
    saved.shown = tx.now
    if contest.friendly:
        note_deal_known(saved, Uncounted.NAMED_DEAL)
        await note_start(tx.records, saved)  # Any other contest's deal is new to everyone.
    tx.player.contests.append(contest.id)
    tx.records.put(game_name(saved.id), saved)
    game = await tx.load(GameRef(saved.id))  # This ends it if the contest has just closed.
    await tx.save(game)
    return game


async def _group_played_for(tx: PlayerTransaction, origin: Origin, contest: Contest) -> str:
    """The key of the contest's group that the player belongs to.

    A join link can be passed on, so in private the platform is asked about membership.
    """
    store = tx.store
    if contest.home in ("", WORLD):
        return WORLD
    if origin.chat.is_group:
        group = await group_of(store, origin.chat)
        if contest.venue(group.key):
            return group.key
    for venue in contest.venues:
        if await ask_if_member(tx, (await load_group(store, venue.group)).chat()):
            return venue.group
    raise RefusedError(Reason.NOT_MEMBER)


async def _make_room(tx: PlayerTransaction) -> None:
    """Put aside their older games whose contests have closed; an open one's game must stay."""
    player = tx.player
    closed, unfinished = [], 0
    await tx.records.fetch(*map(game_name, player.contests))
    for game_id in player.contests:
        with contextlib.suppress(NewerRecordError):
            contest = await load_contest(tx.store, game_id)
            if contest is None or contest.settled:
                closed.append(game_id)
            elif saved := await tx.records.get(game_name(game_id), SavedGame):
                unfinished += not saved.is_over
    if unfinished >= MAX_UNFINISHED_CONTESTS:
        raise RefusedError(Refusal(Reason.TOO_MANY_CONTESTS, limit=MAX_UNFINISHED_CONTESTS))
    for game_id in closed[:-_FINISHED_KEPT]:
        await put_aside(tx, game_id)
        player.contests.remove(game_id)
