"""Listing a player's games, opening one, and starring it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.core.actions import Action
from bot.core.feature import Feature
from bot.core.keeping import list_games, open_game
from bot.core.loaded_game import LoadedGame
from bot.core.outcomes import Opened, Outcome
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.snapshots import Permit
from bot.core.transaction import PlayerTransaction
from bot.features.history.records import JudgeGames
from bot.features.history.rules import judge_games
from bot.players.history import MAX_STARRED, GameRow, GameState
from engine.variants import VARIANTS, Variant


@dataclass(frozen=True, slots=True)
class GameList:
    rows: tuple[tuple[int, GameRow], ...]
    """Each with its number in the list of all their games, which narrowing does not change."""
    page: int
    pages: int
    found: int
    """How many games there are on all the pages."""
    total: int
    """How many games they have."""
    variants: tuple[Variant, ...]
    """Those that they have a game of."""


@dataclass(frozen=True)
class ListGames(Action[GameList]):
    """List the games that are on, then the rest, newest first. Past the end is the last page."""

    variant: Variant | None = None
    suits: int | None = None
    only_wins: bool = False
    only_contests: bool = False
    only_starred: bool = False
    page: int = 1
    page_length: int = 10


@dataclass(frozen=True)
class OpenGame(Action[Opened]):
    """Open any game of theirs, so that they can act on it. Their casual game stays as it is."""

    game_id: str


@dataclass(frozen=True)
class StarGame(Action[Outcome]):
    """Keep the game however old it gets, or stop doing so."""

    is_starred: bool = True


async def list_page(tx: PlayerTransaction, action: ListGames) -> GameList:
    rows = await list_games(tx)
    found: Sequence[int] = range(len(rows))
    for is_wanted in _tests_of(action):
        found = [at for at in found if is_wanted(rows[at])]
    length = max(1, action.page_length)
    pages = max(1, math.ceil(len(found) / length))
    page = min(max(1, action.page), pages)
    shown = tuple((at + 1, rows[at]) for at in found[(page - 1) * length : page * length])
    if any(row.state is not GameState.ON and not row.is_judged for _number, row in shown):
        await _judge_soon(tx)  # It may have ended with its contest, or before an upgrade.
    played = {row.variant for row in rows}
    variants = tuple(VARIANTS[key] for key in VARIANTS if key in played)
    return GameList(shown, page, pages, len(found), len(rows), variants)


def _tests_of(action: ListGames) -> list[Callable[[GameRow], bool]]:
    key = action.variant.key if action.variant else ""
    tests: list[tuple[object, Callable[[GameRow], bool]]] = [
        (key, lambda row: row.variant == key),
        (action.suits, lambda row: row.suits == action.suits),
        (action.only_wins, lambda row: row.state is GameState.WON),
        (action.only_contests, lambda row: row.is_contest),
        (action.only_starred, lambda row: row.is_starred),
    ]
    return [test for is_asked_for, test in tests if is_asked_for]


async def open_any_game(tx: PlayerTransaction, action: OpenGame) -> Opened:
    game = await open_game(tx, action.game_id)
    if game is None:
        raise RefusedError(Reason.NO_LONGER_KEPT)
    return Opened(game.snapshot())


async def star_game(tx: PlayerTransaction, game: LoadedGame, action: StarGame) -> Outcome:
    game.require(Permit.STAR)
    if action.is_starred and not game.saved.is_starred:
        starred = sum(row.is_starred for row in await list_games(tx))
        if starred >= MAX_STARRED:
            raise RefusedError(Refusal(Reason.TOO_MANY_STARS, game.snapshot(), limit=MAX_STARRED))
    game.saved.is_starred = action.is_starred
    await tx.save(game)
    return Outcome(game.snapshot())


async def _judge_if_needed(tx: PlayerTransaction, game: LoadedGame) -> None:
    if game.saved.is_kept and not game.saved.is_judged:
        await _judge_soon(tx)


async def _judge_soon(tx: PlayerTransaction) -> None:
    if tx.is_own:
        await tx.run_soon(JudgeGames(tx.owner.key), at_commit=False)


async def _forget(tx: PlayerTransaction, _groups: set[str]) -> None:
    await tx.services.jobs.drop(JudgeGames(tx.owner.key))


FEATURE = Feature(
    actions={ListGames: list_page, OpenGame: open_any_game},
    game_actions={StarGame: star_game},
    jobs={JudgeGames: judge_games},
    on_game_ended=(_judge_if_needed,),
    on_game_put_aside=(_judge_if_needed,),
    on_forget=(_forget,),
)
