"""Starting a game in another's place, putting that one aside, and opening it again.

A player can act only on the games that their own record names. Any other game with a move is
aside: it is stored small, and listed in their history.
"""

import contextlib

from bot.core.loaded_game import LoadedGame
from bot.core.transaction import PlayerTransaction
from bot.players.fairness import note_reopening, note_start
from bot.players.games import SavedGame, Side
from bot.players.history import GameRow, GameState, keep, load_history, row_of
from bot.players.keys import HABITS, HISTORY, NEWER_GAMES, game_name
from bot.players.statistics import tally_put_aside
from bot.storage.records import NewerRecordError


async def save_new_game(
    tx: PlayerTransaction, saved: SavedGame, side: Side | None = None
) -> LoadedGame:
    """Store a game as the casual one, or as the one of that side, and put the one before aside."""
    player = tx.player
    saved.side = side
    if saved.puzzle is None:  # The new game may be on its deal, which is checked on reopening.
        await put_aside(tx, player.reopened)
        player.reopened = ""
    if side is None:
        await put_aside(tx, player.casual)
        await note_start(tx.records, saved)
        player.casual = saved.id
    else:
        await put_aside(tx, player.side_games.get(side, ""))
        player.side_games[side.value] = saved.id
    game = tx.with_rules(saved)
    await tx.save(game)
    return game


async def put_aside(tx: PlayerTransaction, game_id: str) -> None:
    """Move a game to their history, or delete it if it has no place there.

    The caller then takes its id out of the player's record.
    """
    try:
        game = await tx.find(game_id)
    except NewerRecordError:
        tx.records.rank(NEWER_GAMES, game_name(game_id), tx.now)
        return
    if game is None:
        return
    tx.delete(game_id)
    saved = game.saved
    if saved.is_kept:
        if saved.contest_kind:  # Its contest has closed.
            saved.resignation = None
        await tally_put_aside(tx.records, saved)
        saved.aside_at, saved.started = saved.revision, saved.started or tx.now
        await tx.announce(tx.services.features.on_game_put_aside, game)
        await keep(tx.records, saved, tx.now, spared=set(tx.player.game_ids) - {game_id})


async def find_aside(tx: PlayerTransaction, game_id: str) -> SavedGame | None:
    """Read a game of their history without opening it. The id may come from a player."""
    is_listed = any(row.id == game_id for row in (await load_history(tx.records)).rows)
    return await tx.records.get(game_name(game_id), SavedGame) if is_listed else None


async def open_game(tx: PlayerTransaction, game_id: str) -> LoadedGame | None:
    """Find any game of theirs. One that is aside takes the place of the last that was reopened."""
    if game_id not in tx.player.game_ids and (saved := await find_aside(tx, game_id)):
        await put_aside(tx, tx.player.reopened)
        tx.player.reopened = game_id
        await note_reopening(tx.records, saved)
        await tx.announce(tx.services.features.on_game_reopened, saved)
        saved.unpack()
        tx.records.put(game_name(game_id), saved)
    return await tx.find(game_id)


async def list_games(tx: PlayerTransaction) -> list[GameRow]:
    """Every game: first those that are on, and then the rest, newest first."""
    game_ids = tx.player.game_ids
    await tx.records.fetch(HISTORY, HABITS, *map(game_name, game_ids))
    history, on = await load_history(tx.records), []
    for game_id in game_ids:
        with contextlib.suppress(NewerRecordError):
            if game := await tx.read(game_id):
                row = row_of(game.saved, tx.now)
                if row.state is GameState.ON:
                    on.append(row)
                elif game.saved.is_kept:
                    history.place(row)
                if game.saved.is_aside and row.state is GameState.ON:
                    history.remove(game_id)
    return on + history.rows
