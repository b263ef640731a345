"""A saved game while a request works on it."""

from dataclasses import dataclass

from bot.contests.contest import Contest, State
from bot.contests.summaries import summary_of
from bot.core.game_rules import CASUAL_RULES, GameRules
from bot.core.permissions import Access, obstacle_to
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.snapshots import CutShort, GameRef, GameSummary, Match, Permit, Placing, Snapshot
from bot.players.fairness import can_still_count, counts
from bot.players.games import SavedGame
from bot.players.identity import Owner, User
from engine import errors
from engine.tactics.finishing import plain_finish


@dataclass(slots=True)
class LoadedGame:
    """A saved game with all that decides what it permits. Front ends get only its snapshot."""

    saved: SavedGame
    actor: User
    """Who is acting on it, or only looking."""
    now: float
    rules: GameRules = CASUAL_RULES
    contest: Contest | None = None
    is_attempt_open: bool = False
    """Its contest is running, and its player is still in it."""
    owner: Owner | None = None
    """None if it belongs to the player who is acting or looking."""
    access: Access = Access.PLAY
    # Features fill these in when they are told `Feature.on_game_loaded`.
    placing: Placing | None = None
    match: Match | None = None
    challenge_id: str = ""
    resembles_ranked_game: bool = False
    """It was pasted, and could be the table of a game in which its player may have no advice."""

    @property
    def is_casual(self) -> bool:
        return self.rules is CASUAL_RULES

    @property
    def ref(self) -> GameRef:
        return GameRef(self.saved.id, self.saved.revision, self.owner)

    @property
    def seed_would_cost(self) -> bool:
        """Whether giving its seed away would stop it from counting."""
        return can_still_count(self.saved) and (self.contest is None or self.is_attempt_open)

    @property
    def cut_short(self) -> CutShort | None:
        contest, ended = self.contest, self.saved.ended
        if contest is None or ended is None or self.is_attempt_open or self.saved.game.won:
            return None
        if contest.state is State.CANCELLED:
            return CutShort.CANCELLED
        if contest.is_running(self.now):
            return CutShort.DISQUALIFIED
        return CutShort.DEADLINE if ended >= contest.ends else None

    def permits(self, permit: Permit) -> bool:
        return obstacle_to(permit, self) is None

    def require(self, permit: Permit) -> None:
        """Raise RefusedError unless the game permits this now."""
        if obstacle := obstacle_to(permit, self):
            raise self.refused(obstacle)

    def refused(self, why: Reason | errors.RefusalError) -> RefusedError:
        """Make an error to raise, whose refusal carries the game as it stands."""
        if isinstance(why, Reason):
            return RefusedError(Refusal(why, self.snapshot()))
        return RefusedError(Refusal(Reason.ILLEGAL, self.snapshot(), error=why))

    def summary(self) -> GameSummary:
        return GameSummary(
            ref=self.ref,
            variant=self.saved.game.opening.variant,
            is_over=self.saved.is_over,
            is_casual=self.is_casual,
            is_secret=not self.permits(Permit.SHARE),
            waits_for_cards=bool(self.saved.waiting),
        )

    def snapshot(self) -> Snapshot:
        saved = self.saved
        allowed = frozenset(filter(self.permits, Permit))
        may_share = Permit.SHARE in allowed
        effects = step.effects if (step := saved.game.last_step) else ()
        snapshot = Snapshot(
            id=saved.id,
            revision=saved.revision,
            view=saved.view(),
            scoring=saved.game.scoring,
            score_items=tuple(saved.game.score_items(saved.seconds)),
            is_over=saved.is_over,
            allowed=allowed,
            counts_for_records=counts(saved),
            counts_for_streaks=counts(saved) and not (saved.is_aside and saved.practice),
            uncounted_because=self.rules.why_uncounted(saved),
            uncounted_since=saved.uncounted_since,
            is_finishable=saved.finishable and saved.view().is_open,
            finish_would_cost=(
                Permit.FINISH in allowed and counts(saved) and not plain_finish(saved.game.position)
            ),
            seed=saved.game.seed if may_share and not self.seed_would_cost else None,
            is_casual=self.is_casual,
            contest=summary_of(self.contest) if self.contest else None,
            placing=self.placing,
            match=self.match,
            records_set=tuple(saved.records_set),
            challenge_id=self.challenge_id if may_share else "",
            just_turned=tuple(column for column, is_run in effects if not is_run),
            side=saved.side,
            has_deals=self.rules.has_deals,
            owner=self.owner,
            is_aside=saved.is_aside,
            is_starred=saved.is_starred,
            cut_short=self.cut_short,
            clock=saved.clock,
        )
        return self.rules.add_to_snapshot(snapshot, self)
