"""Starting a player's one casual game, and ending any game."""

from bot.deals.supply import casual_seed
from bot.play.actions import NewGame, Resign, Restart, Resume, Undo
from bot.play.duelling import take_up_challenge
from bot.play.moves import play_steps
from bot.play.outcomes import Outcome, Started
from bot.play.permissions import LoadedGame, note_deal_known, note_restart, note_start
from bot.play.refusals import Reason, Refusal, RefusedError
from bot.play.seat import Seat
from bot.play.snapshots import Permit
from bot.players.games import SavedGame
from bot.players.keys import LEFT_ALONE, game_name
from bot.players.player import Player
from bot.players.statistics import take_back_resignation, tally
from bot.storage.records import NewerRecordError
from engine.coaching import Grade
from engine.errors import BadSeedError
from engine.game import Game
from engine.variants import SPIDER, SUIT_COUNTS, VARIANTS


async def new_game(seat: Seat, action: NewGame) -> Started:
    if action.suits not in (None, *SUIT_COUNTS):
        raise ValueError(f"a game has 1, 2 or 4 suits, not {action.suits}")
    if not action.drop:
        await refuse_to_drop(seat)
    player = seat.player
    variant = action.variant or VARIANTS.get(player.variant, SPIDER)
    suits = action.suits or player.suits
    scoring = action.scoring or player.last_scoring
    player.variant = variant.key
    player.suits = suits
    player.scoring = scoring.value

    grade = _grade_wanted(action, player)
    player.grade = grade or ""
    seed = action.seed or casual_seed()
    proof = ""
    if grade:
        deal = await seat.services.deals.graded(variant, suits, grade)
        seed, proof = deal.seed, deal.line
    elif action.seed is None and action.proven:
        deal = await seat.services.deals.casual(variant, suits, player, seat.user.key)
        seed, proof = deal.seed, deal.line
    try:
        saved = SavedGame.begin(Game.new(variant, suits, seed, scoring))
    except BadSeedError as error:
        raise RefusedError(Refusal(Reason.ILLEGAL, error=error)) from None
    saved.proof = proof
    if action.seed is not None:
        note_deal_known(saved)
    if action.challenge:
        await take_up_challenge(seat, saved, action.challenge)
    game = await replace_casual_game(seat, saved)
    return Started(game.snapshot(), is_proven=bool(proof), grade=grade)


def _grade_wanted(action: NewGame, player: Player) -> Grade | None:
    if action.seed is not None or not action.proven:
        return None
    is_as_before = not (action.grade or action.variant or action.suits)
    return Grade(player.grade) if is_as_before and player.grade in list(Grade) else action.grade


async def restart(seat: Seat, game: LoadedGame, action: Restart) -> Started:
    game.require(Permit.RESTART)
    old = game.saved.game
    if game.saved.puzzle:
        back = await play_steps(seat, game, [Undo(game.saved.depth)])
        return Started(back.game, is_restart=True)
    if not game.is_casual and not game.saved.side:
        start = old.opening
        same_deal = NewGame(start.variant, start.suits, old.scoring, old.seed, drop=action.drop)
        return await new_game(seat, same_deal)
    saved = SavedGame.begin(old.restart())
    saved.proof = game.saved.proof
    note_restart(saved, game.saved)
    saved.unknown = game.saved.unknown
    side = game.saved.side
    restarted = await (seat.put_aside(saved, side) if side else replace_casual_game(seat, saved))
    return Started(restarted.snapshot(), is_restart=True)


async def resign(seat: Seat, game: LoadedGame, _action: Resign) -> Outcome:
    game.require(Permit.MOVE)
    game.saved.ended = seat.now
    game.saved.resignation = 0
    await seat.save(game)
    return Outcome(game.snapshot())


async def resume(seat: Seat, game: LoadedGame, _action: Resume) -> Outcome:
    game.require(Permit.RESUME)
    saved = game.saved
    await take_back_resignation(seat.records, saved)
    saved.ended = None
    saved.resignation = None
    saved.resumptions += 1
    await seat.save(game)
    return Outcome(game.snapshot())


async def replace_casual_game(seat: Seat, saved: SavedGame) -> LoadedGame:
    try:
        dropped = await seat.find(seat.player.casual)
    except NewerRecordError:
        dropped = None
        seat.records.rank(LEFT_ALONE, game_name(seat.player.casual), seat.now)
    if dropped:
        if not dropped.saved.is_over:
            dropped.saved.ended = seat.now
            await seat.answer_challenge(dropped.saved)
        await tally(seat.records, dropped.saved)
        seat.delete(dropped.saved.id)
    await note_start(seat.records, saved)
    seat.player.casual = saved.id
    game = LoadedGame(saved)
    await seat.save(game)
    return game


async def refuse_to_drop(seat: Seat) -> None:
    try:
        present = await seat.find(seat.player.casual)
    except NewerRecordError:
        raise RefusedError(Reason.WOULD_DROP_GAME) from None  # We cannot tell if it is over.
    if present and present.saved.game.moves and not present.saved.is_over:
        raise present.refused(Reason.WOULD_DROP_GAME)
