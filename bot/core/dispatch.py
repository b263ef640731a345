"""Finding the function that carries out an action, and calling it."""

from typing import Any, TypeVar, overload

from bot.core.actions import Action, SlowAction
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.searches import Search
from bot.core.snapshots import GameRef
from bot.core.transaction import PlayerTransaction
from bot.players.identity import Owner

_T = TypeVar("_T")


@overload
async def perform(tx: PlayerTransaction, game: GameRef | None, action: Action[_T]) -> _T: ...


@overload
async def perform(
    tx: PlayerTransaction, game: GameRef | None, action: SlowAction[_T]
) -> _T | Search[_T]: ...


async def perform(
    tx: PlayerTransaction, game: GameRef | None, action: Action[Any] | SlowAction[Any]
) -> Any:
    """Carry out an action, as far as any search. Raises RefusedError."""
    if tx.is_repeat:
        raise RefusedError(Refusal(Reason.REPEATED, await tx.look(game.id) if game else None))
    features = tx.services.features
    if on_game := features.game_actions.get(type(action)):
        return await on_game(tx, await tx.load(game, action), action)
    if type(action) not in features.actions:
        raise TypeError(f"{action!r} is not an action; to move cards, put it in MakeMoves([…])")
    if tx.owner != (action.owner or Owner(tx.actor.key)):
        raise RefusedError(Reason.NOT_YOUR_GAME)
    outcome = await features.actions[type(action)](tx, action)
    tx.is_admitted = True
    return outcome
