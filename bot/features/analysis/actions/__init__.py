"""What analysis adds to the play layer."""

from bot.core.feature import Feature
from bot.core.transaction import PlayerTransaction
from bot.features.analysis.actions.hidden_cards import (
    Check,
    Export,
    FollowSolution,
    Replay,
    Solve,
    check_game,
    export,
    follow_solution,
    replay,
    solve_game,
)
from bot.features.analysis.actions.reviews import PlayOn, Review, play_on, review_game
from bot.players.keys import board_name

REVIEW_BOARD = "review"
"""The name, as a live board, of the message that shows how far a review has got."""


async def _forget(tx: PlayerTransaction, _groups: set[str]) -> None:
    tx.records.delete(board_name(REVIEW_BOARD))


FEATURE = Feature(
    actions={PlayOn: play_on},
    game_actions={
        Check: check_game,
        Solve: solve_game,
        FollowSolution: follow_solution,
        Export: export,
        Replay: replay,
        Review: review_game,
    },
    on_forget=(_forget,),
)
