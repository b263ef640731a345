"""Which contest a player means, where their finished game stands, and who may see the best game."""

from bot.contests.contest import Contest, State, change_contest, load_contest
from bot.contests.entries import result_of
from bot.contests.groups import group_of
from bot.contests.jobs import refresh_posts
from bot.contests.lifecycle import load_game_of
from bot.contests.services import Services
from bot.contests.standings import standings_of
from bot.contests.summaries import ContestDetails
from bot.core.contest_reads import read_contest
from bot.core.feature import Feature
from bot.core.groups import daily_streak, their_groups
from bot.core.loaded_game import LoadedGame
from bot.core.refusals import Reason, RefusedError
from bot.core.snapshots import Placing
from bot.core.transaction import PlayerTransaction
from bot.players.games import SavedGame
from bot.players.identity import Chat
from bot.players.keys import STATS
from bot.players.statistics import Stats, Tally
from engine.game import Game


async def contests_in_view(tx: PlayerTransaction, chat: Chat) -> list[ContestDetails]:
    """The contests whose standings can be seen from a chat, the likeliest to be meant first.

    In private, that is their active game's. Otherwise one that is on comes before one that is
    over, and a tournament before a daily.
    """
    group, player = await group_of(tx.store, chat), tx.player
    own = [] if chat.is_group else [player.active_game, *player.contests[::-1]]
    ids = dict.fromkeys([*own, group.tournament, group.previous, group.upcoming, group.daily])
    found = [await read_contest(tx.services, contest_id) for contest_id in ids]

    def order(contest: ContestDetails) -> tuple[bool, ...]:
        is_active = contest.id in own[:1]
        return not is_active, not contest.is_on, contest.state is State.CANCELLED, bool(contest.day)

    return sorted(filter(None, found), key=order)


async def best_game(tx: PlayerTransaction, contest_id: str) -> tuple[str, Game] | None:
    """The leader's name and game. None while the deal is secret, or if the game is not kept.

    A contest's id is in links that are passed on, so a stranger who has it is refused.
    """
    contest = await load_contest(tx.store, contest_id)
    if contest is None or not contest.is_revealed:
        return None
    table = standings_of(tx.store, contest)
    whole = await load_contest(tx.store, contest.parent) or contest
    groups = await their_groups(tx)
    is_theirs = whole.is_worldwide or any(whole.venue(group.key) for group in groups)
    if not is_theirs and await table.row_of(tx.actor.key) is None:
        raise RefusedError(Reason.NOT_MEMBER)
    for first in await table.rows(0, 1):
        if saved := await load_game_of(tx.store, first.key, contest.id):
            return first.entry.name, saved.game
    return None


async def require_tap_to_join(services: Services, contest_id: str) -> None:
    """Make the post's Join a button rather than a link, because a tap there proves membership."""

    def note(contest: Contest) -> None:
        contest.joins_by_tap = True

    if contest := await change_contest(services.store, contest_id, note):
        await refresh_posts(services, contest, delay=0)


async def _add_placing(tx: PlayerTransaction, game: LoadedGame) -> None:
    saved, contest = game.saved, game.contest
    game.placing = None
    has_result = saved.is_over and saved.game.moves
    if contest and has_result and tx.services.rules_of(contest).has_placings:
        game.placing = await _placing(tx, saved, contest)


async def _placing(tx: PlayerTransaction, saved: SavedGame, contest: Contest) -> Placing | None:
    table, order = standings_of(tx.store, contest), contest.terms.order
    own = await table.row_of(tx.owner.key)
    if own is None or own.entry.disqualified or contest.state is State.CANCELLED:
        return None
    standing = result_of(saved).standing(order)
    better = await table.count_better(standing)
    near = await table.rows(max(0, better - 2), min(better, 2)) if better else []
    ahead = [row for row in near if row.key != own.key]
    if own.entry.standing(order) < standing:
        better -= 1  # Their own row is still as it was one move ago, and was counted as a rival's.
    stats = await tx.records.get(STATS, Stats) or Stats()
    totals = stats.tallies.get(f"{contest.terms.variant} {contest.terms.suits}", Tally())
    return Placing(
        place=better + 1,
        entrants=await table.size(),
        ahead=ahead[-1] if ahead else None,
        par=saved.par_with(contest.par),
        streak=await daily_streak(tx) if contest.day else totals.streak,
        rating=own.entry.rating,
        rating_change=own.entry.rating_change,
    )


FEATURE = Feature(on_game_loaded=(_add_placing,))
