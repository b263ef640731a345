"""From a page's request to an action, and from the outcome to what the page is told."""

from typing import Any

from bot import play
from bot.platforms.browser import frames, requests
from bot.platforms.browser.coaching import hint_answer, review_json
from bot.platforms.browser.frames import Answer
from bot.wording.analysis import way_back_text
from bot.wording.endings import yesterday_text
from bot.wording.languages import _
from bot.wording.names import verdict_text
from bot.wording.puzzles import task_text
from bot.wording.refusals import cause
from engine.lines import Verdict
from engine.moves import DEAL, Collect
from engine.notation import TypedMove

_WITHOUT_FIELDS: dict[type, play.Action[Any] | play.SlowAction[Any]] = {
    requests.RedoRequest: play.Redo(),
    requests.HintRequest: play.Hint(),
    requests.PlanRequest: play.FollowPlan(),
    requests.FinishRequest: play.Finish(),
    requests.CheckRequest: play.Check(),
    requests.ResumeRequest: play.Resume(),
    requests.ResignRequest: play.Resign(),
}


def action_for(frame: frames.GameRequest) -> play.Action[Any] | play.SlowAction[Any]:
    match frame:
        case requests.MoveRequest(count=int(count), target=None):
            return play.MakeMoves([play.ToBestPlace(frame.source, count)])
        case requests.MoveRequest():
            return play.MakeMoves([TypedMove(frame.source, frame.target, frame.count)])
        case requests.DealRequest():
            return play.FillAndDeal() if frame.fill else play.MakeMoves([DEAL])
        case requests.CollectRequest():
            return play.MakeMoves([Collect(frame.column)])
        case requests.UndoRequest():
            return play.Undo(frame.count)
        case requests.RestartRequest():
            return play.Restart(frame.drop)
    return _WITHOUT_FIELDS[type(frame)]


def news_of(outcome: play.Outcome) -> Answer:
    """What there is to say beyond the table itself."""
    match outcome:
        case play.Played(stopped_by=error) if error:
            return Answer(text=cause(error))
        case play.Hinted():
            return hint_answer(outcome)
        case play.Finished() if not outcome.steps:
            return Answer(text=verdict_text(outcome.verdict))
        case play.Checked():
            return _check(outcome)
        case play.Reviewed():
            return requests.ReviewAnswer(review=review_json(outcome))
        case play.Started(game=game) if game.puzzle and not game.is_over:
            return Answer(text=task_text(game.puzzle))
        case play.Entered(is_new=True):
            yesterday = yesterday_text(outcome.yesterday) if outcome.yesterday else ""
            rules = _("One attempt. Undo stops at a turned card or a deal.")
            return Answer(text=f"{yesterday} {rules}".strip())
    return Answer()


def _check(checked: play.Checked) -> Answer:
    if checked.verdict is Verdict.WON:
        return Answer(text=_("Yes, this can still be won."))
    way_back = way_back_text(checked.moves_back) if checked.moves_back else ""
    text = f"{verdict_text(checked.verdict)} {way_back}".strip()
    return requests.CheckAnswer(text=text, back=checked.moves_back)
