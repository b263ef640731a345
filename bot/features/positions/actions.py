"""Beginning a game from elsewhere, and being told which cards it shows."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.actions import Action
from bot.core.feature import Feature
from bot.core.keeping import save_new_game
from bot.core.loaded_game import LoadedGame
from bot.core.moves import play_steps
from bot.core.outcomes import Played, Started
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.snapshots import Permit
from bot.core.transaction import PlayerTransaction
from bot.features.positions.records import PASTED, note_pasted, pasted_tables, tables_of
from bot.features.positions.rules import PositionRules, has_had_table, still_to_name
from bot.players.fairness import can_still_count, note_hint
from bot.players.games import SavedGame, Side
from bot.players.known_deals import note_seen
from bot.storage.records import NewerRecordError
from engine import errors
from engine.cards import Card
from engine.game import Game
from engine.lines import read_line
from engine.pasting.unknown_cards import candidates, with_card_named
from engine.tablefile import Table


@dataclass(frozen=True)
class StudyPosition(Action[Started]):
    """Begin a game that `engine.any_game` has read. Their last pasted game is put aside.

    If it shows the table of another game of theirs, that game has had a hint.
    """

    table: Table


@dataclass(frozen=True)
class NameCards(Action[Played]):
    """Say which cards showed, to answer the game's ``question``. Naming none drops its move."""

    cards: Sequence[Card]


async def study_position(tx: PlayerTransaction, action: StudyPosition) -> Started:
    game = action.table.game
    try:
        for move in action.table.moves:
            game = game.play(move)
    except errors.RefusalError as error:
        raise RefusedError(Refusal(Reason.ILLEGAL, error=error)) from None
    for own in await _games_it_could_be(tx, game):
        await _note_paste(tx, own, game)
    await note_pasted(tx.records, game)
    if game.seed:  # They may go on to ask for that deal by name.
        await note_seen(tx.records, game)
    saved = SavedGame.begin(game)
    saved.unknown = list(action.table.unknown)
    saved.ended = tx.now if game.won else None
    return Started((await save_new_game(tx, saved, Side.POSITION)).snapshot())


async def _games_it_could_be(tx: PlayerTransaction, pasted: Game) -> list[LoadedGame]:
    """Their other games that can go on, and have as many columns."""
    games = []
    for game_id in tx.player.game_ids:
        with contextlib.suppress(NewerRecordError):
            game = await tx.read(game_id)
            if game and game.saved.side is not Side.POSITION:
                games.append(await tx.find(game_id))
    return [
        game
        for game in filter(None, games)
        if game.saved.game.opening.variant.columns == pasted.opening.variant.columns
        and (game.permits(Permit.MOVE) or game.permits(Permit.RESUME))
    ]


async def _note_paste(tx: PlayerTransaction, own: LoadedGame, pasted: Game) -> None:
    """Keep a paste from being free advice on another of their games."""
    saved = own.saved
    if own.rules.is_ranked_without_hints(own, tx.now):
        if not saved.is_over:
            raise RefusedError(Reason.RANKED_GAME_ON)
        saved.resignation = None
    elif (pasted.seed and pasted.seed == saved.game.seed) or has_had_table(
        saved.game, tables_of(pasted)
    ):
        await note_hint(tx.records, saved, tx.now)
    else:
        return
    await tx.save(own)


async def _check_earlier_pastes(tx: PlayerTransaction, saved: SavedGame) -> None:
    """A game whose table was pasted while it lay aside has had a hint."""
    if can_still_count(saved) and has_had_table(saved.game, await pasted_tables(tx.records)):
        await note_hint(tx.records, saved, tx.now)


async def _forget(tx: PlayerTransaction, _groups: set[str]) -> None:
    tx.records.delete(PASTED)


async def _withhold_advice(tx: PlayerTransaction, game: LoadedGame) -> None:
    """A game that was pasted earlier could be made to match a ranked one, so it waits too."""
    if game.saved.side is Side.POSITION:
        others = await _games_it_could_be(tx, game.saved.game)
        game.resembles_ranked_game = any(o.rules.is_ranked_without_hints(o, tx.now) for o in others)


async def name_cards(tx: PlayerTransaction, game: LoadedGame, action: NameCards) -> Played:
    """Put the named cards in their places, and play the waiting move once it has them all."""
    saved = game.saved
    showing = still_to_name(saved)
    if not showing:
        raise game.refused(Reason.NOTHING_TO_NAME)
    if len(action.cards) > len(showing):
        raise game.refused(errors.TooManyNamedError(len(showing)))
    table, unnamed = saved.game, saved.unnamed
    for place, card in zip(showing, action.cards, strict=False):
        if card not in candidates(table, unnamed):
            raise game.refused(errors.NotUnseenError(card))
        table = with_card_named(table, place.place, card, unnamed)
        unnamed.remove(place.place)
    saved.update(table, tx.now)
    saved.named += [place.place for place in showing[: len(action.cards)]]
    saved.proof = saved.solution = ""
    if not action.cards:
        saved.stop_waiting()
    return await play_steps(tx, game, read_line(saved.waiting), resumes_waiting=True)


FEATURE = Feature(
    actions={StudyPosition: study_position},
    game_actions={NameCards: name_cards},
    game_rules={Side.POSITION: PositionRules()},
    on_game_loaded=(_withhold_advice,),
    on_game_reopened=(_check_earlier_pastes,),
    on_forget=(_forget,),
)
