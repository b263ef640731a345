"""How a game compares with other people's: its place in a contest, or its match with a rival."""

from bot.contests import challenges, duels, standings
from bot.contests.contest import Contest, Kind, State, contest_space
from bot.contests.entries import STANDINGS, Result, result_of
from bot.contests.rivalries import Bout, load_rivalry, rivalry_id_of
from bot.play.permissions import LoadedGame
from bot.play.snapshots import Match, Placing
from bot.players.games import SavedGame
from bot.players.keys import STATS
from bot.players.statistics import Stats, Tally
from bot.storage.base import Store
from bot.storage.records import Transaction


async def compare(records: Transaction, user_key: str, game: LoadedGame) -> None:
    """Fill in the game's placing and match. ``records`` are the player's."""
    saved, contest = game.saved, game.contest
    game.placing = game.match = None
    game.challenge_id = ""
    if saved.challenge:
        game.match = await _challenge_match(records.store, user_key, saved)
    if contest and contest.kind is Kind.DUEL:
        game.match = await _duel_match(records.store, user_key, saved, contest)
    elif contest and saved.is_over and saved.game.moves:
        game.placing = await _placing(records, user_key, saved, contest)
    if game.is_casual and saved.is_over and saved.game.moves and saved.game.seed:
        game.challenge_id = challenges.challenge_id_of(user_key, saved)


async def _placing(
    records: Transaction, user_key: str, saved: SavedGame, contest: Contest
) -> Placing | None:
    """The standings may still hold their result as it was one move ago."""
    store, order = records.store, contest.terms.order
    own = await standings.row_of(store, contest, user_key)
    if own is None or own.entry.disqualified or contest.state is State.CANCELLED:
        return None
    standing = result_of(saved).standing(order)
    better = await store.count(contest_space(contest.id), STANDINGS, below=standing)
    near = (
        await standings.page(store, contest.id, max(0, better - 2), min(better, 2))
        if better
        else []
    )
    ahead = [row for row in near if row.key != user_key]
    stats = await records.get(STATS, Stats) or Stats()
    totals = stats.tallies.get(f"{contest.terms.variant} {contest.terms.suits}", Tally())
    return Placing(
        place=better + 1 - (own.entry.standing(order) < standing),
        entrants=await standings.entrants(store, contest.id),
        ahead=ahead[-1] if ahead else None,
        par=contest.par,
        streak=stats.daily.length_on(contest.day) if contest.day else totals.streak,
        rating=own.entry.rating,
        rating_change=own.entry.rating_change,
    )


async def _challenge_match(store: Store, user_key: str, saved: SavedGame) -> Match | None:
    challenge = await challenges.load_challenge(store, saved.challenge)
    if challenge is None:
        return None
    answer = challenges.Answer(result=result_of(saved), is_fair=saved.is_fresh_and_unaided)
    bout = challenges.bout_of(saved.challenge, challenge, user_key, answer)
    if not (saved.is_over and saved.game.moves):
        del bout.results[user_key]
    return await _match(store, rivalry_id_of(challenge.sender, user_key), bout, user_key)


async def _duel_match(store: Store, user_key: str, saved: SavedGame, duel: Contest) -> Match | None:
    if not duel.rivalry:
        return None
    results = {}
    async for row in standings.all_rows(store, duel.id):
        result = result_of(saved) if row.key == user_key else row.entry.result or Result()
        if result.over or duel.is_revealed:
            results[row.key] = result
    return await _match(store, duel.rivalry, duels.bout_of(duel.id, results), user_key)


async def _match(store: Store, rivalry_id: str, bout: Bout, user_key: str) -> Match | None:
    rivalry = await load_rivalry(store, rivalry_id)
    if rivalry is None:
        return None
    if len(bout.results) == 2:
        counted = rivalry.bout(bout.id)
        is_unchanged = counted is not None and counted.results == bout.results
        bout = counted if counted and is_unchanged else bout
        rivalry.count(bout)  # On our own copy: a job does it for good.
    return Match.after(rivalry, bout, user_key)
