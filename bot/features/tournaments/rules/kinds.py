"""The rules of a plain tournament and of a race."""

from bot.contests.contest import Contest, State, change_contest
from bot.contests.jobs import refresh_posts
from bot.contests.lifecycle import stop_contest
from bot.contests.rules import ContestRules
from bot.contests.services import Services
from bot.contests.standings import standings_of
from bot.features.tournaments.records import SendRaceBoard
from bot.features.tournaments.rules.opening import claim_group
from bot.players.games import SavedGame

_FIRST_MOVE_SECONDS = 2 * 60
_NEXT_MOVE_SECONDS = 5 * 60
"""How long a race waits for someone's next move, once another player has finished."""


class TournamentRules(ContestRules):
    """It can be joined at any time until its deadline."""

    async def while_running(self, services: Services, contest: Contest) -> float:
        if not contest.is_scheduled:
            return contest.ends
        keys = await standings_of(services.store, contest).player_keys()
        await announce_start(services, contest.id, keys)
        # Its lobby's post may be days old, so it gets a new one.
        begun = await begin_on_schedule(services, contest, posts_anew=True)
        await refresh_posts(services, begun, delay=0)
        return begun.ends


class LobbyRules(ContestRules):
    """It can be joined only before it starts."""

    def takes_entries(self, contest: Contest, now: float) -> bool:
        return contest.state is State.LOBBY


class RaceRules(LobbyRules):
    starts_together = True

    def closes_early(self, contest: Contest) -> bool:
        return True

    def waits_until(self, contest: Contest, saved: SavedGame | None) -> float:
        if saved is None or not saved.game.moves:
            return contest.starts + _FIRST_MOVE_SECONDS
        return (saved.played_at or contest.ends) + _NEXT_MOVE_SECONDS

    async def while_running(self, services: Services, contest: Contest) -> float:
        """Send each entrant their board. A race that nobody entered is cancelled."""
        contest = await begin_on_schedule(services, contest)
        keys = await standings_of(services.store, contest).player_keys()
        if not keys:
            await stop_contest(services, contest.id, State.CANCELLED)
        for key in keys:
            await services.jobs.add(SendRaceBoard(contest.id, key), services.clock())
        await refresh_posts(services, contest, delay=0)
        return contest.ends


async def announce_start(services: Services, contest_id: str, keys: list[str]) -> None:
    for subscriber in services.features.on_contest_begun:
        await subscriber(services, contest_id, keys)


async def begin_on_schedule(
    services: Services, contest: Contest, *, posts_anew: bool = False
) -> Contest:
    """If the contest was waiting for its start time, make it the tournament of its groups."""
    if not contest.is_scheduled:
        return contest
    for venue in contest.venues:
        await claim_group(services, venue.group, contest.id, takes_over=True)

    def begin(contest: Contest) -> None:
        contest.is_scheduled = False
        if posts_anew:
            contest.forget_posts()

    return await change_contest(services.store, contest.id, begin) or contest
