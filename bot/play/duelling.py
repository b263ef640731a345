"""Playing one friend: challenges, duels on a sealed deal, and rematches."""

from functools import partial

from bot.contests import challenges, closing, duels, rivalries, schedule
from bot.contests.contest import Terms, load_contest, short_id
from bot.contests.rivalries import Rivalry
from bot.play.actions import MakeChallenge
from bot.play.contest_actions import DuelAgain, Origin, StartDuel
from bot.play.joining import take_part
from bot.play.outcomes import Challenged, Entered, InLobby, Organised
from bot.play.permissions import LoadedGame
from bot.play.refusals import Reason, RefusedError
from bot.play.searches import Search
from bot.play.seat import Seat
from bot.play.snapshots import ContestSummary, Permit
from bot.players.games import SavedGame
from bot.players.identity import Chat, User
from engine.lines import Proof
from engine.variants import SPIDER, VARIANTS


async def make_challenge(seat: Seat, game: LoadedGame, _action: MakeChallenge) -> Challenged:
    game.require(Permit.SHARE)
    saved = game.saved
    if saved.game.moves and saved.game.seed:
        game.challenge_id = await challenges.offer(seat.records, seat.user, saved, seat.now)
    return Challenged(game.snapshot(), challenge_id=game.challenge_id)


async def take_up_challenge(seat: Seat, saved: SavedGame, challenge_id: str) -> None:
    """Only their first game on its deal is an answer."""
    challenge = await challenges.load_challenge(seat.services.store, challenge_id)
    if challenge is None or challenge.sender == seat.user.key:
        return
    game, terms = saved.game, challenge.terms
    dealt = (game.opening.variant.key, game.opening.suits, game.scoring, game.seed)
    if dealt != (terms.variant, terms.suits, terms.scoring, challenge.seed):
        return
    names = {challenge.sender: challenge.name, seat.user.key: seat.user.name[:64]}
    rivalry_id = await rivalries.meet(seat.services, names, terms)
    rivalry = await rivalries.load_rivalry(seat.services.store, rivalry_id)
    if rivalry and not rivalry.bout(challenge_id):
        saved.challenge = challenge_id


async def start_duel(seat: Seat, action: StartDuel) -> Search[Organised]:
    player = seat.player
    variant = action.variant or VARIANTS.get(player.variant, SPIDER)
    terms = Terms(
        variant.key, action.suits or player.suits, action.scoring or player.last_scoring, 0
    )

    async def open_with(seat: Seat, deal: Proof) -> Organised:
        duel_id = short_id("duel", seat.user.key, seat.request_id)
        duel = await duels.open_duel(seat.services, duel_id, terms, seat.user, deal)
        return Organised(ContestSummary.of(duel))

    return Search(partial(seat.services.deals.ranked, variant, terms.suits), open_with)


async def duel_again(
    seat: Seat, action: DuelAgain
) -> Entered | InLobby | Search[Entered | InLobby]:
    services = seat.services
    rivalry = await rivalries.load_rivalry(services.store, action.rivalry_id)
    if rivalry is None or seat.user.key not in rivalry.names:
        raise RefusedError(Reason.NO_RIVAL)
    if rivalry.rematch:  # It may have ended only a moment ago.
        await closing.gather(services, rivalry.rematch, seat.user.key)
    latest = await load_contest(services.store, rivalry.rematch)
    if latest and latest.is_running(seat.now):
        return await take_part(seat, _in_private(seat), latest)
    terms = rivalry.terms
    prove = partial(services.deals.ranked, VARIANTS.get(terms.variant, SPIDER), terms.suits)
    return Search(prove, partial(_open_rematch, rivalry))


async def _open_rematch(rivalry: Rivalry, seat: Seat, deal: Proof) -> Entered | InLobby:
    """Its id follows from the last one's, so two who ask at once get the same duel."""
    services = seat.services
    duel_id = short_id(rivalry.id, rivalry.rematch, str(rivalry.since))
    duel = await duels.open_duel(services, duel_id, rivalry.terms, seat.user, deal)
    key = rivalry.rival_of(seat.user.key)
    platform, _colon, user_id = key.partition(":")
    await duels.take_seat(services, duel, User(platform, user_id, rivalry.names[key]))
    await rivalries.change_rivalry(
        services.store, rivalry.id, lambda r: setattr(r, "rematch", duel_id)
    )
    if duel.starter == seat.user.key:
        await services.jobs.add(schedule.OfferRematch(key, duel_id), seat.now)
    return await take_part(seat, _in_private(seat), duel)


def _in_private(seat: Seat) -> Origin:
    return Origin(Chat(seat.user.platform, seat.user.id))
