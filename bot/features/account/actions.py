"""Settings, progress, and erasing a player. docs/privacy.md says what is kept until then."""

from dataclasses import dataclass
from functools import partial

from bot.contests.contest import CONTEST, LONGEST_CONTEST, Contest, contest_space
from bot.contests.entries import STANDINGS, Entry, Result, contest_and_entry, entry_name
from bot.contests.jobs import refresh_posts
from bot.contests.public_names import set_public_name
from bot.core.actions import Action
from bot.core.checking import checked_choice
from bot.core.feature import Feature
from bot.core.keeping import list_games
from bot.core.outcomes import Done
from bot.core.transaction import PlayerTransaction
from bot.players.games import Side
from bot.players.habits import WorstHabit, worst_habit
from bot.players.history import load_history
from bot.players.keys import (
    CASUAL,
    ENTERED,
    HABITS,
    HISTORY,
    KNOWN_DEALS,
    NEWER_GAMES,
    REOPENED,
    STATS,
    board_name,
    game_name,
)
from bot.players.player import THEMES, Look, Player
from bot.players.progress import ProgressOverTime, progress_in
from bot.storage.records import DAMAGED, Transaction, transact
from bot.support.languages import LANGUAGES

_USED_ATTEMPT_MARGIN = 24 * 3600
"""How long after a contest's latest possible end an erased player's attempt stays used."""


@dataclass(frozen=True)
class ChangeSettings(Action[Done]):
    """Change what is not None. An empty language or theme means that of the player's device."""

    language: str | None = None
    theme: str | None = None
    four_colours: bool | None = None
    shows_chance: bool | None = None
    text_board: bool | None = None
    shows_name: bool | None = None
    """Whether the worldwide tables give their name as it is now, rather than their alias."""


@dataclass(frozen=True)
class Forget(Action[Done]):
    """Erase the player. docs/privacy.md says what stays a little longer."""


@dataclass(frozen=True, slots=True)
class Improvement:
    progress: ProgressOverTime | None
    """None until a game has ended."""
    habit: WorstHabit | None
    """None until there are enough games to tell."""


@dataclass(frozen=True)
class ShowProgress(Action[Improvement]):
    """Get their win rate and accuracy over time, and the habit that costs them most."""


async def show_progress(tx: PlayerTransaction, _action: ShowProgress) -> Improvement:
    return Improvement(progress_in(await list_games(tx)), await worst_habit(tx.records))


async def change_settings(tx: PlayerTransaction, action: ChangeSettings) -> Done:
    player = tx.player
    tx.changed.add("")  # Every open page takes them on.
    if action.language is not None:
        player.language = checked_choice(action.language, ("", *LANGUAGES))
    if action.theme is not None:
        player.theme = checked_choice(action.theme or Look().name, THEMES)
        player.chose_theme = bool(action.theme)
    if action.four_colours is not None:
        player.four_colours = action.four_colours
    if action.shows_chance is not None:
        player.shows_chance = action.shows_chance
    if action.text_board is not None:
        player.text_board = action.text_board
    if action.shows_name is not None:
        player.shows_name = action.shows_name
        await set_public_name(tx.store, tx.actor.key, tx.actor.name if action.shows_name else "")
    return Done()


async def forget_player(tx: PlayerTransaction, _action: Forget) -> Done:
    """Erase them everywhere. Their own space goes last: it lists what is still to be erased."""
    entered = [member.split() for member in await tx.take_members(ENTERED)]
    for contest_id, _group in entered:
        withdraw = partial(_withdraw, tx.actor.key, tx.now)
        if contest := await transact(tx.store, contest_space(contest_id), withdraw):
            await refresh_posts(tx.services, contest)
        tx.records.delete(board_name(contest_id))
    await set_public_name(tx.store, tx.actor.key, "")
    await tx.announce(tx.services.features.on_forget, {group for _contest_id, group in entered})
    for game_id in tx.player.game_ids:
        tx.delete(game_id)
    for row in (await load_history(tx.records)).rows:
        tx.records.delete(game_name(row.id))
    unreadable = await tx.take_members(DAMAGED) + await tx.take_members(NEWER_GAMES)
    boards = map(board_name, (CASUAL, REOPENED, *Side))
    for name in (STATS, KNOWN_DEALS, HISTORY, HABITS, *boards, *unreadable):
        tx.records.delete(name)
    tx.changed.add("")  # Every open page is told, whatever its game, and finds its pass gone.
    tx.player = Player(handled=tx.player.handled, is_forgotten=True)
    return Done()


async def _withdraw(key: str, now: float, records: Transaction) -> Contest | None:
    """Erase a player from one contest, and return it if its standings are still being posted."""
    contest, entry = await contest_and_entry(records, key)
    records.delete(entry_name(key))
    records.rank(STANDINGS, key, None)
    if contest is None:
        return None
    if contest.starter == key:
        contest.starter = ""
    for round_ in contest.rounds:
        round_.players = ["" if player == key else player for player in round_.players]
        round_.winners = ["" if player == key else player for player in round_.winners]
    records.put_if_changed(CONTEST, contest)
    if entry and contest.is_running(now):
        used = Entry(name="", group=entry.group, result=Result(over=True), disqualified=True)
        latest_end = contest.ends if contest.day else contest.starts + LONGEST_CONTEST
        lifetime = max(contest.ends, latest_end) - now + _USED_ATTEMPT_MARGIN
        records.put(entry_name(key), used, lifetime)
    return None if contest.is_revealed else contest


FEATURE = Feature(
    actions={ChangeSettings: change_settings, Forget: forget_player, ShowProgress: show_progress}
)
