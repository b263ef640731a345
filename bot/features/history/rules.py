"""Which games the coach goes through by itself, and when: never one that is on, or sealed."""

from functools import partial

from bot.contests.contest import load_contest
from bot.core.services import PlayServices
from bot.features.history.records import JudgeGames
from bot.players.games import SavedGame
from bot.players.habits import note_review
from bot.players.history import load_history, store_game
from bot.players.keys import HISTORY, PLAYER, game_name, player_space
from bot.players.player import Player
from bot.storage.records import NewerRecordError, Transaction, transact
from bot.workers.pool import BusyError, WorkError
from bot.workers.reviewing import judge_when_idle
from engine.coaching import Review

_PAUSE = 60
"""Seconds to wait for busy workers, and for a contest to close once its time is up."""


async def judge_games(services: PlayServices, job: JudgeGames) -> float | None:
    space = player_space(job.user_key)
    try:
        saved, sealed_until = await transact(services.store, space, partial(_next_game, services))
    except NewerRecordError:
        return None
    if saved is None:
        return sealed_until
    review = None
    try:
        review = await judge_when_idle(services.workers, saved.game)
    except BusyError:
        return services.clock() + _PAUSE
    except WorkError:  # It is left for /review, or it would hold up all their other games.
        pass
    await transact(services.store, space, partial(_note, saved, review, services.clock()))
    return services.clock()


async def _next_game(
    services: PlayServices, records: Transaction
) -> tuple[SavedGame | None, float | None]:
    """The newest game to judge. With none, when to look again for one that is sealed, if ever."""
    player = await records.get(PLAYER, Player) or Player()
    history, closes = await load_history(records), []
    aside = [row.id for row in history.rows if not row.is_judged]
    for game_id in [*player.game_ids, *aside]:
        saved = await records.get(game_name(game_id), SavedGame)
        if saved is None and game_id in aside:  # It was damaged, and has been set aside.
            history.remove(game_id)
            records.put(HISTORY, history)
        if saved is None or saved.is_judged or not saved.is_kept:
            continue
        contest = await load_contest(services.store, game_id)
        if contest and not contest.is_revealed:
            closes.append(max(contest.ends, services.clock()) + _PAUSE)
        elif not saved.is_under_way:
            return saved, None
    return None, min(closes, default=None)


async def _note(judged: SavedGame, review: Review | None, now: float, records: Transaction) -> None:
    """Store what was found, unless the game has been played on or erased meanwhile."""
    player = await records.get(PLAYER, Player)
    saved = await records.get(game_name(judged.id), SavedGame)
    if player and saved and saved.game == judged.game:
        saved.is_judged = True
        if review:
            await note_review(records, saved, review)
        await store_game(records, player, saved, now)
