"""The start of a race. A racer's clock waits until they have had the table."""

from dataclasses import dataclass

from bot.contests.contest import contest_space, load_contest
from bot.contests.entries import Entry, entry_name
from bot.contests.jobs import advance_at
from bot.contests.services import Services
from bot.contests.standings import standings_of
from bot.core.actions import Action, Join, Origin
from bot.core.joining import join, require_open_contest, take_part
from bot.core.outcomes import Entered, InLobby
from bot.core.refusals import Reason, RefusedError
from bot.core.snapshots import GameRef, Snapshot
from bot.core.transaction import PlayerTransaction
from bot.features.tournaments.records import PingRacers, SendRaceBoard
from bot.players.changes import Change, announce_change
from bot.players.games import SavedGame
from bot.players.identity import User
from bot.players.keys import game_name
from bot.storage.records import change_record, load

_PING_DELAY_SECONDS = 2
"""How long a ping waits, so that one message names all whose boards did not arrive."""


@dataclass(frozen=True)
class OpenRaceGame(Action[Entered | InLobby]):
    """Open their game in a race that they entered while it was in its lobby."""

    contest_id: str


@dataclass(frozen=True)
class GetReady(Action[Entered | InLobby]):
    """Enter a race's lobby if need be, as ready. It starts once two or more are in, and all are."""

    origin: Origin
    contest_id: str = ""
    """Empty means the group's tournament."""


async def get_ready(tx: PlayerTransaction, action: GetReady) -> Entered | InLobby:
    outcome = await join(tx, Join(action.origin, action.contest_id))
    if isinstance(outcome, InLobby):
        contest_id, name = outcome.contest.id, entry_name(tx.actor.key)
        await change_record(
            tx.store, contest_space(contest_id), name, Entry, lambda e: setattr(e, "is_ready", True)
        )
        await advance_at(tx.services, contest_id, tx.now)
        announce_change(tx.services.announcements, contest_space(contest_id), Change(contest_id))
    return outcome


async def open_race_game(tx: PlayerTransaction, action: OpenRaceGame) -> Entered | InLobby:
    contest = await require_open_contest(tx, action.contest_id)
    if await standings_of(tx.store, contest).row_of(tx.actor.key) is None:
        raise RefusedError(Reason.TOO_LATE_TO_JOIN)
    return await take_part(tx, Origin(tx.actor.private_chat), contest)


async def racer_without_board(services: Services, job: SendRaceBoard) -> User | None:
    """The entrant that the job is for; None if they have left, or have opened their game."""
    space = contest_space(job.contest_id)
    entry = await load(services.store, space, entry_name(job.user_key), Entry)
    return None if entry is None or entry.result else User.from_key(job.user_key, entry.name)


async def deal_unseen(tx: PlayerTransaction, contest_id: str) -> Snapshot | None:
    """Open their game with its clock stopped; None if they have had the table already.

    The clock starts as soon as any other transaction loads the game.
    """
    if contest_id in tx.player.contests and not await _is_unseen(tx, contest_id):
        return None
    await open_race_game(tx, OpenRaceGame(contest_id))
    game = await tx.load(GameRef(contest_id))
    game.saved.shown = None
    await tx.save(game)
    return game.snapshot()


async def start_clock(contest_id: str, tx: PlayerTransaction) -> None:
    await tx.find(contest_id)


async def take_back_unseen(contest_id: str, active_before: str, tx: PlayerTransaction) -> None:
    """Undo `deal_unseen` for a board that did not arrive, and have the racer pinged."""
    if await _is_unseen(tx, contest_id):
        tx.player.contests.remove(contest_id)
        tx.player.active = active_before
        tx.delete(contest_id)
        await note_unreached(tx.services, contest_id, tx.actor.key)


async def _is_unseen(tx: PlayerTransaction, contest_id: str) -> bool:
    saved = await tx.records.get(game_name(contest_id), SavedGame)
    return saved is not None and saved.shown is None


async def note_unreached(services: Services, contest_id: str, user_key: str) -> None:
    if entry := await _set_unreached(services, contest_id, user_key, is_unreached=True):
        due = services.clock() + _PING_DELAY_SECONDS
        await services.jobs.add(PingRacers(contest_id, entry.group), due)


async def unreached_racers(services: Services, job: PingRacers) -> list[User]:
    contest = await load_contest(services.store, job.contest_id)
    rows = (
        [row async for row in standings_of(services.store, contest).all_rows()] if contest else []
    )
    return [
        User.from_key(row.key, row.entry.name)
        for row in rows
        if row.entry.is_unreached and row.entry.group == job.group_key and not row.entry.result
    ]


async def note_pinged(services: Services, contest_id: str, racers: list[User]) -> None:
    for racer in racers:
        await _set_unreached(services, contest_id, racer.key, is_unreached=False)


async def _set_unreached(
    services: Services, contest_id: str, user_key: str, *, is_unreached: bool
) -> Entry | None:
    def note(entry: Entry) -> None:
        entry.is_unreached = is_unreached and not entry.result

    space = contest_space(contest_id)
    return await change_record(services.store, space, entry_name(user_key), Entry, note)
