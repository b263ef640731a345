"""Entering a contest, and beginning the one attempt at its deal."""

import contextlib

from bot.contests import duels, entries, schedule, standings
from bot.contests.contest import Contest, Kind, State, contest_space, load_contest
from bot.contests.dailies import daily_id, note_played
from bot.contests.entries import STANDINGS, entry_name
from bot.contests.groups import WORLD, day_after, group_of, load_group
from bot.contests.opening import present_tournament
from bot.contests.standings import Row
from bot.play.access import require_group
from bot.play.contest_actions import FollowSharedLink, Join, Leave, OpenRaceGame, Origin
from bot.play.outcomes import Done, Entered, InLobby, PastDeal
from bot.play.permissions import note_deal_known, note_start
from bot.play.refusals import Reason, Refusal, RefusedError
from bot.play.seat import Seat
from bot.play.snapshots import ContestSummary, GameRef
from bot.players.games import SavedGame
from bot.players.keys import ENTERED, game_name
from bot.storage.records import NewerRecordError, Transaction, transact
from engine.variants import VARIANTS

MAX_OPEN_CONTESTS = 12
_FINISHED_KEPT = 2
_LOBBY_POST_DELAY = 5


async def join(seat: Seat, action: Join) -> Entered | InLobby:
    contest_id = action.contest_id or await _groups_contest(seat, action.origin)
    return await take_part(seat, action.origin, await _require_on(seat, contest_id))


async def follow_shared_link(seat: Seat, action: FollowSharedLink) -> Entered | InLobby | PastDeal:
    contest = await load_contest(seat.services.store, action.contest_id)
    if contest and contest.is_revealed:
        return past_deal(contest)
    return await join(seat, Join(action.origin, action.contest_id))


def past_deal(contest: Contest) -> PastDeal:
    terms = contest.terms
    return PastDeal(VARIANTS[terms.variant], terms.suits, terms.scoring, contest.seed)


async def open_race_game(seat: Seat, action: OpenRaceGame) -> Entered | InLobby:
    contest = await _require_on(seat, action.contest_id)
    if contest.id in seat.player.contests:
        return await _reopen(seat, contest)
    row = await standings.row_of(seat.services.store, contest, seat.user.key)
    if row is None:
        raise RefusedError(Reason.TOO_LATE_TO_JOIN)
    return await _enter(seat, contest, row.entry.group)


async def take_part(seat: Seat, origin: Origin, contest: Contest) -> Entered | InLobby:
    if contest.kind is Kind.KNOCKOUT and contest.state is not State.LOBBY:
        contest = await _present_round(seat, contest)
    if contest.id in seat.player.contests:
        return await _reopen(seat, contest)
    row = await standings.row_of(seat.services.store, contest, seat.user.key)
    if row is None and contest.kind is Kind.ROUND:
        raise RefusedError(Reason.NOT_IN_THIS_ROUND)
    group_key = row.entry.group if row else await _group_played_for(seat, origin, contest)
    roster = seat.rosters.get(origin.chat.platform)
    if origin.chat.is_group and roster and not await roster.can_reach(seat.user):
        # Nothing is used up yet: the attempt begins only when they can see the table.
        raise RefusedError(Refusal(Reason.UNREACHABLE, contest_id=contest.id, group_key=group_key))
    return await _enter(seat, contest, group_key)


async def leave(seat: Seat, action: Leave) -> Done:
    """Only before the table is shown: after that, the attempt is used and they can resign."""
    in_group = action.origin.chat.is_group
    contest_id = await _groups_contest(seat, action.origin) if in_group else seat.player.lobby

    async def withdraw(records: Transaction) -> Contest:
        contest, entry = await entries.contest_and_entry(records, seat.user.key)
        if contest is None or entry is None or not contest.is_on(seat.now):
            raise RefusedError(Reason.NOT_ENTERED)
        if contest.state is not State.LOBBY or entry.disqualified:
            raise RefusedError(Refusal(Reason.ALREADY_STARTED, contest_id=contest.id))
        records.delete(entry_name(seat.user.key))
        records.rank(STANDINGS, seat.user.key, None)
        return contest

    contest = await transact(seat.services.store, contest_space(contest_id), withdraw)
    seat.player.lobby = ""
    await schedule.refresh_posts(seat.services, contest, delay=_LOBBY_POST_DELAY)
    return Done()


async def _groups_contest(seat: Seat, origin: Origin) -> str:
    """Its tournament, or with none on, its daily."""
    group = await require_group(seat, origin)
    tournament = await present_tournament(seat.services, group)
    return tournament.id if tournament else group.daily


async def _present_round(seat: Seat, knockout: Contest) -> Contest:
    present = await load_contest(seat.services.store, knockout.playing_id)
    if present is None or present.kind is not Kind.ROUND or not present.is_on(seat.now):
        raise RefusedError(Reason.NOT_STARTED)
    return present


async def _require_on(seat: Seat, contest_id: str) -> Contest:
    contest = await load_contest(seat.services.store, contest_id)
    if contest is None or not contest.is_on(seat.now):
        raise RefusedError(Reason.NO_TOURNAMENT)
    return contest


async def _reopen(seat: Seat, contest: Contest) -> Entered:
    game = await seat.load(GameRef(contest.id))
    return Entered(game.snapshot(), is_new=False)


async def _enter(seat: Seat, contest: Contest, group_key: str) -> Entered | InLobby:
    await _make_room(seat)
    try:
        if contest.kind is Kind.DUEL:
            await duels.take_seat(seat.services, contest, seat.user)
        entry = await entries.enter(seat.services, contest.id, seat.user, group_key)
    except entries.ContestFullError as full:
        raise RefusedError(Refusal(Reason.TOO_MANY_PLAYERS, limit=full.limit)) from None
    if entry is None:
        raise RefusedError(Reason.TOO_LATE_TO_JOIN)
    if entry.result or entry.disqualified:
        raise RefusedError(Reason.ATTEMPT_USED)
    seat.records.rank(ENTERED, f"{contest.id} {group_key}", seat.now)
    await _note_visit(seat, contest, group_key)
    if contest.state is State.LOBBY:
        seat.player.lobby = contest.id
        await schedule.refresh_posts(seat.services, contest, delay=_LOBBY_POST_DELAY)
        return InLobby(ContestSummary.of(contest))

    saved = SavedGame.begin(contest.new_game())
    saved.id = contest.id
    saved.day = contest.day
    saved.proof = contest.proof
    saved.shown = contest.starts if contest.kind is Kind.RACE else seat.now
    if contest.friendly:
        note_deal_known(saved)
        await note_start(seat.records, saved)  # Any other contest's deal is new to everyone.
    seat.player.contests.append(contest.id)
    seat.records.put(game_name(saved.id), saved)
    game = await seat.load(GameRef(saved.id))  # This ends it if the contest has just closed.
    await seat.save(game)
    return Entered(game.snapshot(), is_new=True, yesterday=await _yesterday(seat, contest))


async def _note_visit(seat: Seat, contest: Contest, group_key: str) -> None:
    player = seat.player
    if player.reminders:
        player.reminders.ignored = 0
    if contest.kind is Kind.DAILY:
        player.daily_group = group_key
    if group_key != WORLD:
        player.note_group(group_key)
        group = await load_group(seat.services.store, group_key)
        await note_played(seat.services, group, group.today(seat.now))


async def _yesterday(seat: Seat, contest: Contest) -> Row | None:
    if contest.kind is not Kind.DAILY:
        return None
    store = seat.services.store
    earlier = await load_contest(store, daily_id(contest.home, day_after(contest.day, -1)))
    row = await standings.row_of(store, earlier, seat.user.key) if earlier else None
    return row if row and row.entry.rating else None


async def _group_played_for(seat: Seat, origin: Origin, contest: Contest) -> str:
    """A join link can be passed on, so in private the platform is asked about membership."""
    store = seat.services.store
    if contest.home == WORLD or contest.kind is Kind.DUEL:
        return WORLD
    if origin.chat.is_group:
        group = await group_of(store, origin.chat)
        if contest.venue(group.key):
            return group.key
    roster = seat.rosters.get(seat.user.platform)
    for venue in contest.venues:
        chat = (await load_group(store, venue.group)).chat()
        is_same_platform = chat.platform == seat.user.platform
        if is_same_platform and roster and await roster.is_member(chat, seat.user):
            return venue.group
    raise RefusedError(Reason.NOT_MEMBER)


async def _make_room(seat: Seat) -> None:
    """Drop their older games whose contests have closed; an open one's game must stay."""
    player = seat.player
    closed = []
    for game_id in player.contests:
        with contextlib.suppress(NewerRecordError):
            contest = await load_contest(seat.services.store, game_id)
            if contest is None or contest.settled:
                closed.append(game_id)
    if len(player.contests) - len(closed) >= MAX_OPEN_CONTESTS:
        raise RefusedError(Refusal(Reason.TOO_MANY_CONTESTS, limit=MAX_OPEN_CONTESTS))
    for game_id in closed[:-_FINISHED_KEPT]:
        player.contests.remove(game_id)
        seat.delete(game_id)
