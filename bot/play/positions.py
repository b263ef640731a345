"""A game from elsewhere: beginning it, and being told which cards it shows."""

from bot.play.actions import NameCards, StudyPosition
from bot.play.moves import play_steps
from bot.play.outcomes import Played, Started
from bot.play.permissions import LoadedGame
from bot.play.refusals import Reason, Refusal, RefusedError
from bot.play.seat import Seat
from bot.play.side_states import still_to_name
from bot.players.games import SavedGame, Side
from bot.players.known_deals import note_seen
from engine import errors
from engine.lines import read_line
from engine.pasting.unknown_cards import candidates, with_card_named


async def study_position(seat: Seat, action: StudyPosition) -> Started:
    game = action.table.game
    try:
        for move in action.table.moves:
            game = game.play(move)
    except errors.RefusalError as error:
        raise RefusedError(Refusal(Reason.ILLEGAL, error=error)) from None
    if game.seed:  # They may go on to ask for that deal by name.
        await note_seen(seat.records, game)
    saved = SavedGame.begin(game)
    saved.unknown = list(action.table.unknown)
    saved.ended = seat.now if game.won else None
    return Started((await seat.put_aside(saved, Side.POSITION)).snapshot())


async def name_cards(seat: Seat, game: LoadedGame, action: NameCards) -> Played:
    """The move is played as soon as all that it shows is named."""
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
    saved.update(table, seat.now)
    saved.named += [place.place for place in showing[: len(action.cards)]]
    saved.proof = saved.solution = ""
    if not action.cards:
        saved.stop_waiting()
    return await play_steps(seat, game, read_line(saved.waiting), may_be_named=True)
