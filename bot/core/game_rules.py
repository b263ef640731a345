"""How kinds of game differ. `bot.core.permissions` and `bot.core.moves` ask these rules."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from bot.core.refusals import Reason, Refusal
from bot.core.snapshots import Snapshot
from bot.players.fairness import why_uncounted
from bot.players.games import SavedGame, Uncounted
from engine import errors
from engine.coaching import Advice
from engine.game import Game
from engine.moves import Action as TableAction

if TYPE_CHECKING:
    from bot.core.loaded_game import LoadedGame

Obstacle: TypeAlias = Reason | errors.RefusalError | None
"""What stands in the way of something; None if nothing does."""


class GameRules:
    """The rules of a casual game. Another kind of game overrides what differs."""

    has_deals = True
    restarts_by_undoing = False
    """Restart takes every move back within the same game, rather than beginning a new one."""
    reason_when_over = Reason.GAME_OVER

    def stale_refusal(self, game: "LoadedGame", revision: int, action: object) -> Refusal | None:
        """Refuse an action that was meant for another revision; None if it holds all the same."""
        return Refusal(Reason.OUT_OF_DATE, game.snapshot())

    def undo_obstacle(self, game: "LoadedGame") -> Obstacle:
        return None

    def resign_obstacle(self, game: "LoadedGame") -> Obstacle:
        return None

    def hint_obstacle(self, game: "LoadedGame") -> Obstacle:
        return None

    def ranking_obstacle(self, game: "LoadedGame") -> Obstacle:
        """Why its moves may not be offered best first."""
        return None

    def finish_obstacle(self, game: "LoadedGame") -> Obstacle:
        return self.hint_obstacle(game)

    def reveal_obstacle(self, game: "LoadedGame") -> Obstacle:
        """Why nothing may show or use its hidden cards or its seed."""
        return None

    def restart_obstacle(self, game: "LoadedGame") -> Obstacle:
        return None

    def resume_obstacle(self, game: "LoadedGame") -> Obstacle:
        """Why a resignation may not be taken back."""
        return None

    def why_uncounted(self, saved: SavedGame) -> Uncounted | None:
        """What its board says about not counting."""
        return why_uncounted(saved)

    def is_ranked_without_hints(self, game: "LoadedGame", now: float) -> bool:
        """Whether advice on its table would be unfair to other players, if it were played on."""
        return False

    def may_play_now(self, saved: SavedGame, actions: Sequence[TableAction]) -> bool:
        """False if these legal actions must wait. Raises RefusalError to forbid them."""
        return True

    def before_step(self, game: "LoadedGame", *, is_undo: bool) -> None:
        """Raise RefusalError if the actor may not move, deal, redo or undo just now."""

    def after_step(self, game: "LoadedGame", before: Game, action: TableAction | None) -> None:
        """React to what the actor has just done. ``action`` is None for an undo."""

    def after_move(self, saved: SavedGame, now: float) -> None:
        """React to a move that has just been made, such as by ending the game."""

    def hint_task(self, saved: SavedGame) -> Callable[[], Advice] | None:
        """A worker's task that finds this game's one hint; None leaves hints to the coach."""
        return None

    def add_to_snapshot(self, snapshot: Snapshot, game: "LoadedGame") -> Snapshot:
        return snapshot


class ContestGameRules(GameRules):
    """A player's one attempt at a contest's deal. If the contest is deleted, nothing is secret."""

    reason_when_over = Reason.ATTEMPT_OVER

    def undo_obstacle(self, game: "LoadedGame") -> Obstacle:
        step = game.saved.game.last_step
        return errors.CardSeenError() if step and (step.turned or step.dealt) else None

    def hint_obstacle(self, game: "LoadedGame") -> Obstacle:
        return Reason.HINTS_OFF if game.contest and not game.contest.terms.hints else None

    def ranking_obstacle(self, game: "LoadedGame") -> Obstacle:
        return Reason.HINTS_OFF if game.contest else None

    def reveal_obstacle(self, game: "LoadedGame") -> Obstacle:
        return Reason.SECRET if game.contest and not game.contest.is_revealed else None

    def restart_obstacle(self, game: "LoadedGame") -> Obstacle:
        return Reason.NO_RESTART if self.reveal_obstacle(game) else None

    def resume_obstacle(self, game: "LoadedGame") -> Obstacle:
        return None if game.is_attempt_open else Reason.NOT_RESIGNED

    def is_ranked_without_hints(self, game: "LoadedGame", now: float) -> bool:
        contest = game.contest if game.is_attempt_open else None
        return contest is not None and not (contest.terms.hints or contest.friendly)


CASUAL_RULES = GameRules()
CONTEST_GAME_RULES = ContestGameRules()
