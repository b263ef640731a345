"""The one table of what a game permits. Every action and every front end asks it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING

from bot.core.game_rules import Obstacle
from bot.core.refusals import Reason
from bot.core.snapshots import Permit
from engine import errors

if TYPE_CHECKING:
    from bot.core.loaded_game import LoadedGame


class Access(Enum):
    """What one person may do with a game. Its owner always plays."""

    PLAY = auto()
    WATCH = auto()


def obstacle_to(permit: Permit, game: "LoadedGame") -> Obstacle:
    """The first thing that stands in the way of this permit, or None."""
    if game.access is Access.WATCH:
        return Reason.NOT_YOUR_GAME
    return _OBSTACLES[permit](game)


_OBSTACLES: dict[Permit, Callable[["LoadedGame"], Obstacle]] = {
    Permit.MOVE: lambda game: if_over(game),
    Permit.UNDO: lambda game: if_over(game) or _if_no_move(game) or game.rules.undo_obstacle(game),
    Permit.REDO: lambda game: if_over(game) or _if_nothing_undone(game),
    Permit.HINT: lambda game: if_over(game) or game.rules.hint_obstacle(game),
    Permit.FINISH: lambda game: (
        if_over(game) or game.rules.finish_obstacle(game) or _if_cards_hidden(game)
    ),
    Permit.RANK_MOVES: lambda game: game.rules.ranking_obstacle(game),
    Permit.CHANCE: lambda game: if_over(game) or _if_secret(game),
    Permit.CHECK: lambda game: _if_secret(game) or _if_won(game) or _if_cards_unknown(game),
    Permit.SOLVE: lambda game: _if_secret(game) or _if_cards_unknown(game),
    Permit.REVIEW: lambda game: _if_secret(game) or _if_on(game, Reason.TOO_EARLY_TO_REVIEW),
    Permit.REPLAY: lambda game: _if_secret(game) or _if_on(game, Reason.TOO_EARLY_TO_REPLAY),
    Permit.EXPORT: lambda game: _if_secret(game) or _if_cards_unknown(game),
    Permit.SHARE: lambda game: _if_secret(game),
    Permit.RESTART: lambda game: game.rules.restart_obstacle(game),
    Permit.STAR: lambda game: None if game.saved.is_kept else Reason.NOT_KEPT,
    Permit.RESUME: lambda game: _if_not_resigned(game) or game.rules.resume_obstacle(game),
}


def if_over(game: "LoadedGame") -> Obstacle:
    return game.rules.reason_when_over if game.saved.is_over else None


def _if_on(game: "LoadedGame", reason: Reason) -> Obstacle:
    return reason if game.saved.is_under_way else None


def _if_secret(game: "LoadedGame") -> Obstacle:
    return game.rules.reveal_obstacle(game)


def _if_no_move(game: "LoadedGame") -> Obstacle:
    return None if game.saved.game.line else errors.NothingToUndoError()


def _if_nothing_undone(game: "LoadedGame") -> Obstacle:
    return None if game.saved.game.undone else errors.NothingToRedoError()


def _if_cards_hidden(game: "LoadedGame") -> Obstacle:
    return None if game.saved.view().is_open else Reason.CARDS_HIDDEN


def _if_cards_unknown(game: "LoadedGame") -> Obstacle:
    return Reason.CARDS_UNKNOWN if game.saved.unnamed else None


def _if_won(game: "LoadedGame") -> Obstacle:
    return Reason.ALREADY_WON if game.saved.game.won else None


def _if_not_resigned(game: "LoadedGame") -> Obstacle:
    return Reason.NOT_RESIGNED if game.saved.resignation is None else None
