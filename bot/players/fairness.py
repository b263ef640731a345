"""Which games count: the one rule for records, streaks and rivalry points.

A game counts if the bot chose its deal, its player has been given neither its seed nor its hidden
cards, and they take no hint. Any other win is still a win. Whatever breaks the rule calls
`stop_counting`, and whatever awards something asks `counts`.
"""

from bot.players.games import SavedGame, Uncounted
from bot.players.known_deals import has_seen, has_won, note_repeated, note_seen, was_repeated
from bot.storage.records import Transaction


def why_uncounted(saved: SavedGame) -> Uncounted | None:
    """The first thing that stopped a game from counting; None if it counts."""
    if saved.sharing:
        return Uncounted.SHARED
    return Uncounted.FROM_ELSEWHERE if saved.side else saved.uncounted


def counts(saved: SavedGame) -> bool:
    return why_uncounted(saved) is None


def can_still_count(saved: SavedGame) -> bool:
    """Whether it counts, and can be played on. Its seed must then stay unseen."""
    return counts(saved) and saved.can_go_on


async def stop_counting(records: Transaction, saved: SavedGame, why: Uncounted) -> None:
    """Note why and when a game stops counting. Its deal will not count again, however it returns.

    What the player learns once a game has ended for good takes nothing from it.
    """
    if saved.side:
        return
    await note_seen(records, saved.game)
    if can_still_count(saved):
        saved.uncounted, saved.uncounted_since = why, saved.revision


async def note_hint(records: Transaction, saved: SavedGame, now: float) -> None:
    await stop_counting(records, saved, Uncounted.HINTED)
    saved.update(saved.game.hinted(), now)


async def note_hidden_cards_used(records: Transaction, saved: SavedGame) -> None:
    """Mark the game as assisted. A resignation becomes final, if taking it back could restore
    a streak."""
    await note_seen(records, saved.game)  # A pasted game may have a seed too.
    if saved.is_over and not saved.is_aside:
        saved.resignation = None
    await stop_counting(records, saved, Uncounted.ASSISTED)
    if not saved.game.won:
        saved.assisted = True


def note_deal_known(saved: SavedGame, why: Uncounted) -> None:
    """Mark a new game whose deal could have been studied, so that not even its loss counts."""
    saved.uncounted, saved.practice = why, True


async def note_start(records: Transaction, saved: SavedGame) -> None:
    """Mark a new game as a repeat, if its player has had the deal before."""
    if await has_seen(records, saved.game):
        note_deal_known(saved, Uncounted.PLAYED_BEFORE)
        saved.was_won = await has_won(records, saved.game)
    if saved.uncounted is Uncounted.PLAYED_BEFORE:
        await note_repeated(records, saved.game)


async def note_reopening(records: Transaction, saved: SavedGame) -> None:
    """Stop a game from counting if its deal was begun again while it lay aside."""
    if can_still_count(saved) and await was_repeated(records, saved.game):
        await stop_counting(records, saved, Uncounted.PLAYED_BEFORE)


def note_restart(saved: SavedGame, earlier: SavedGame) -> None:
    """Carry the marks of an earlier game over to a new one on the same deal."""
    saved.assisted = earlier.assisted
    saved.was_won = earlier.was_won or earlier.game.won
    # A game that an earlier version began is in no list of known deals.
    if why := Uncounted.PLAYED_BEFORE if earlier.game.moves else earlier.uncounted:
        note_deal_known(saved, why)
