"""Which function carries out each action."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, overload

from bot.play import (
    actions,
    analysis,
    casual_games,
    contest_actions,
    dailies,
    duelling,
    forgetting,
    hints,
    joining,
    linking,
    moderation,
    moves,
    past_days,
    positions,
    profiles,
    puzzles,
    reminding,
    reviews,
    tournaments,
)
from bot.play.actions import Action, SlowAction
from bot.play.permissions import LoadedGame
from bot.play.refusals import Reason, Refusal, RefusedError
from bot.play.searches import Search
from bot.play.seat import Seat
from bot.play.snapshots import GameRef

_T = TypeVar("_T")

_ON_A_GAME: dict[type, Callable[[Seat, LoadedGame, Any], Awaitable[Any]]] = {
    actions.MakeMoves: moves.make_moves,
    actions.FillAndDeal: moves.fill_and_deal,
    actions.Undo: moves.retrace,
    actions.Redo: moves.retrace,
    actions.Hint: hints.hint,
    actions.FollowPlan: hints.follow_plan,
    actions.LookForFinish: hints.look_for_finish,
    actions.Finish: hints.finish,
    actions.Check: analysis.check,
    actions.Solve: analysis.solve,
    actions.FollowSolution: analysis.follow_solution,
    actions.Review: reviews.review,
    actions.NameCards: positions.name_cards,
    actions.Export: analysis.export,
    actions.Replay: analysis.replay,
    actions.Restart: casual_games.restart,
    actions.MakeChallenge: duelling.make_challenge,
    actions.Resume: casual_games.resume,
    actions.Resign: casual_games.resign,
}
_ON_NO_GAME: dict[type, Callable[[Seat, Any], Awaitable[Any]]] = {
    actions.NewGame: casual_games.new_game,
    actions.PlayOn: reviews.play_on,
    actions.StudyPosition: positions.study_position,
    actions.NextPuzzle: puzzles.next_puzzle,
    actions.OpenPuzzleRace: puzzles.open_race,
    actions.EnterPuzzleRace: puzzles.enter_race,
    actions.ChangeSettings: profiles.change_settings,
    actions.IssuePass: profiles.issue_pass,
    actions.SetReminders: reminding.set_reminders,
    actions.Forget: forgetting.forget,
    contest_actions.Join: joining.join,
    contest_actions.Leave: joining.leave,
    contest_actions.OpenRaceGame: joining.open_race_game,
    contest_actions.PlayDaily: dailies.play_daily,
    contest_actions.OpenDaily: dailies.open_daily,
    contest_actions.ConfigureDaily: dailies.configure_daily,
    contest_actions.StartTournament: tournaments.start,
    contest_actions.Rematch: tournaments.rematch,
    contest_actions.StartRace: tournaments.start_race,
    contest_actions.EndTournament: tournaments.end,
    contest_actions.CancelTournament: tournaments.cancel,
    contest_actions.RestrictStarts: tournaments.restrict_starts,
    contest_actions.ListDisqualifiable: moderation.list_disqualifiable,
    contest_actions.Disqualify: moderation.disqualify,
    contest_actions.MakeLinkCode: linking.make_link_code,
    contest_actions.RedeemLinkCode: linking.redeem_link_code,
    contest_actions.Unlink: linking.unlink,
    contest_actions.ListDailies: dailies.list_dailies,
    contest_actions.ListDays: past_days.list_days,
    contest_actions.FindPastDaily: past_days.find_past_daily,
    contest_actions.FollowSharedLink: joining.follow_shared_link,
    contest_actions.StartDuel: duelling.start_duel,
    contest_actions.DuelAgain: duelling.duel_again,
    contest_actions.ExtendTournament: tournaments.extend,
    contest_actions.RepeatWeekly: tournaments.repeat_weekly,
}


def is_about_a_game(action: Action[Any] | SlowAction[Any]) -> bool:
    return type(action) in _ON_A_GAME


@overload
async def perform(seat: Seat, game: GameRef | None, action: Action[_T]) -> _T: ...
@overload
async def perform(seat: Seat, game: GameRef | None, action: SlowAction[_T]) -> _T | Search[_T]: ...
async def perform(seat: Seat, game: GameRef | None, action: Action[Any] | SlowAction[Any]) -> Any:
    """Carry out an action on a seat, as far as any search. Raises RefusedError."""
    if seat.is_repeat:
        raise RefusedError(Refusal(Reason.REPEATED, await seat.look(game.id) if game else None))
    kind = type(action)
    if kind in _ON_A_GAME:
        return await _ON_A_GAME[kind](seat, await seat.load(game), action)
    if kind in _ON_NO_GAME:
        return await _ON_NO_GAME[kind](seat, action)
    raise TypeError(f"{action!r} is not an action; to move cards, put it in MakeMoves([…])")
