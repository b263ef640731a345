"""What a game permits, and whether it counts. Every action and every front end asks here."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.contests.contest import Contest
from bot.play.refusals import Reason, Refusal, RefusedError
from bot.play.side_states import puzzle_state, question_of
from bot.play.snapshots import (
    ContestSummary,
    GameRef,
    GameSummary,
    Match,
    Permit,
    Placing,
    Snapshot,
    Uncounted,
)
from bot.players import known_deals
from bot.players.games import SavedGame, Side
from bot.storage.records import Transaction
from engine import errors

_Obstacle = Reason | errors.RefusalError


@dataclass(slots=True)
class LoadedGame:
    """A saved game with all that decides what it permits. It never leaves the play layer."""

    saved: SavedGame
    is_casual: bool = True
    contest: Contest | None = None
    is_attempt_open: bool = False
    """Its contest is running, and they are still in it."""
    placing: Placing | None = None
    match: Match | None = None
    challenge_id: str = ""

    def require(self, permit: Permit) -> None:
        """Raise RefusedError unless the game permits this now."""
        if obstacle := self.obstacle_to(permit):
            raise self.refused(obstacle)

    def permits(self, permit: Permit) -> bool:
        return self.obstacle_to(permit) is None

    def obstacle_to(self, permit: Permit) -> _Obstacle | None:
        for condition in _CONDITIONS[permit]:
            if obstacle := condition(self):
                return obstacle
        return None

    def refused(self, why: _Obstacle) -> RefusedError:
        if isinstance(why, Reason):
            return RefusedError(Refusal(why, self.snapshot()))
        return RefusedError(Refusal(Reason.ILLEGAL, self.snapshot(), error=why))

    def summary(self) -> GameSummary:
        saved = self.saved
        return GameSummary(
            ref=GameRef(saved.id, saved.revision),
            variant=saved.game.opening.variant,
            is_over=saved.is_over,
            is_casual=self.is_casual,
            is_secret=not self.permits(Permit.SHARE),
            waits_for_cards=bool(saved.waiting),
        )

    def snapshot(self) -> Snapshot:
        saved = self.saved
        allowed = frozenset(filter(self.permits, Permit))
        effects = step.effects if (step := saved.game.last_step) else ()
        return Snapshot(
            id=saved.id,
            revision=saved.revision,
            view=saved.view(),
            scoring=saved.game.scoring,
            score_items=tuple(saved.game.score_items(saved.seconds)),
            is_over=saved.is_over,
            allowed=allowed,
            counts_for_records=saved.is_fresh_and_unaided,
            counts_for_streaks=saved.is_fresh_and_unaided and not saved.practice,
            uncounted_because=_why_uncounted(saved),
            is_finishable=saved.finishable and saved.view().is_open,
            seed=saved.game.seed if Permit.SHARE in allowed else None,
            is_casual=self.is_casual,
            contest=ContestSummary.of(self.contest) if self.contest else None,
            placing=self.placing,
            match=self.match,
            records_set=tuple(saved.records_set),
            challenge_id=self.challenge_id,
            just_turned=tuple(column for column, is_run in effects if not is_run),
            side=saved.side,
            puzzle=puzzle_state(saved),
            question=question_of(saved),
        )


# Whether a game counts. It does if it is fresh and unaided: this player has never had this deal
# before, and has asked for nothing that shows or uses its hidden cards. These functions are the
# only ones that mark a game otherwise, and the statistics read their marks.


def _why_uncounted(saved: SavedGame) -> Uncounted | None:
    if saved.side:
        return Uncounted.FROM_ELSEWHERE if saved.side is Side.POSITION else None
    if saved.assisted:
        return Uncounted.ASSISTED
    return Uncounted.PLAYED_BEFORE if saved.is_repeat else None


async def note_start(records: Transaction, saved: SavedGame) -> None:
    if await known_deals.has_seen(records, saved.game):
        note_deal_known(saved)
        saved.is_repeat = True
        saved.was_won = await known_deals.has_won(records, saved.game)


async def note_hidden_cards_used(records: Transaction, saved: SavedGame) -> None:
    """This holds after its end too, since the deal may be played again."""
    await known_deals.note_seen(records, saved.game)
    if saved.is_over:
        saved.resignation = None
    if not saved.game.won:
        saved.assisted = True


def note_deal_known(saved: SavedGame) -> None:
    """The player could have studied the deal beforehand, so it changes no streak."""
    saved.practice = True


def note_restart(saved: SavedGame, earlier: SavedGame) -> None:
    note_deal_known(saved)
    saved.assisted = earlier.assisted
    # A game that an earlier version began is in no list of known deals.
    saved.is_repeat = earlier.is_repeat or earlier.game.moves > 0
    saved.was_won = earlier.was_won or earlier.game.won


# Each condition gives what stands in the way, or None.


def _is_on(game: LoadedGame) -> _Obstacle | None:
    if not game.saved.is_over:
        return None
    return Reason.GAME_OVER if game.is_casual or game.saved.side else Reason.ATTEMPT_OVER


def _can_take_back(game: LoadedGame) -> _Obstacle | None:
    step = game.saved.game.last_step
    if step is None:
        return errors.NothingToUndoError()
    showed_a_card = step.turned or step.dealt
    return errors.CardSeenError() if game.contest and showed_a_card else None


def _has_undone(game: LoadedGame) -> _Obstacle | None:
    return None if game.saved.game.undone else errors.NothingToRedoError()


def _hints_are_on(game: LoadedGame) -> _Obstacle | None:
    return Reason.HINTS_OFF if game.contest and not game.contest.terms.hints else None


def _is_outside_contests(game: LoadedGame) -> _Obstacle | None:
    return Reason.HINTS_OFF if game.contest else None


def _every_card_shows(game: LoadedGame) -> _Obstacle | None:
    return None if game.saved.game.position.view().is_open else Reason.CARDS_HIDDEN


def _deal_is_public(game: LoadedGame) -> _Obstacle | None:
    return Reason.SECRET if game.contest and not game.contest.is_revealed else _is_no_puzzle(game)


def _is_not_won(game: LoadedGame) -> _Obstacle | None:
    return Reason.ALREADY_WON if game.saved.game.won else None


def _can_review(game: LoadedGame) -> _Obstacle | None:
    return None if game.saved.is_over else Reason.TOO_EARLY_TO_REVIEW


def _can_replay(game: LoadedGame) -> _Obstacle | None:
    return None if game.saved.is_over else Reason.TOO_EARLY_TO_REPLAY


def _can_resume(game: LoadedGame) -> _Obstacle | None:
    is_their_own = game.is_casual or game.saved.side is Side.POSITION
    may = game.saved.resignation is not None and (is_their_own or game.is_attempt_open)
    return None if may else Reason.NOT_RESIGNED


def _can_restart(game: LoadedGame) -> _Obstacle | None:
    if game.saved.puzzle:
        return _is_on(game)
    return Reason.NO_RESTART if _deal_is_public(game) else None


def _is_no_puzzle(game: LoadedGame) -> _Obstacle | None:
    return Reason.NOT_IN_A_PUZZLE if game.saved.puzzle else None


def _every_card_is_known(game: LoadedGame) -> _Obstacle | None:
    return Reason.CARDS_UNKNOWN if game.saved.unnamed else None


_CONDITIONS: dict[Permit, list[Callable[[LoadedGame], _Obstacle | None]]] = {
    Permit.MOVE: [_is_on],
    Permit.UNDO: [_is_on, _can_take_back],
    Permit.REDO: [_is_on, _has_undone],
    Permit.HINT: [_is_on, _hints_are_on],
    Permit.FINISH: [_is_on, _hints_are_on, _is_no_puzzle, _every_card_shows],
    Permit.RANK_MOVES: [_is_outside_contests, _is_no_puzzle],
    Permit.CHANCE: [_is_on, _deal_is_public],
    Permit.CHECK: [_deal_is_public, _is_not_won, _every_card_is_known],
    Permit.SOLVE: [_deal_is_public, _every_card_is_known],
    Permit.REVIEW: [_deal_is_public, _can_review],
    Permit.REPLAY: [_deal_is_public, _can_replay],
    Permit.EXPORT: [_deal_is_public, _every_card_is_known],
    Permit.SHARE: [_deal_is_public],
    Permit.RESTART: [_can_restart],
    Permit.RESUME: [_can_resume],
}
