"""Marking a game that must not count for records or streaks.

A game counts if it is fresh and unaided: its player has never had this deal before, and has asked
for nothing that shows or uses its hidden cards. The statistics read the marks that are made here.
"""

from bot.players.games import SavedGame
from bot.players.known_deals import has_seen, has_won, note_seen
from bot.storage.records import Transaction


async def note_start(records: Transaction, saved: SavedGame) -> None:
    """Mark a new game as a repeat, if its player has had the deal before."""
    if await has_seen(records, saved.game):
        note_deal_known(saved)
        saved.is_repeat = True
        saved.was_won = await has_won(records, saved.game)


async def note_hidden_cards_used(records: Transaction, saved: SavedGame) -> None:
    """Mark the game as assisted, and its deal as seen in case it is played again."""
    await note_seen(records, saved.game)
    if saved.is_over:
        saved.resignation = None
    if not saved.game.won:
        saved.assisted = True


def note_deal_known(saved: SavedGame) -> None:
    """Mark a game whose deal could have been studied beforehand, so that it changes no streak."""
    saved.practice = True


def note_restart(saved: SavedGame, earlier: SavedGame) -> None:
    """Carry the marks of an earlier game over to a new one on the same deal."""
    note_deal_known(saved)
    saved.assisted = earlier.assisted
    # A game that an earlier version began is in no list of known deals.
    saved.is_repeat = earlier.is_repeat or earlier.game.moves > 0
    saved.was_won = earlier.was_won or earlier.game.won
