"""From a page's request to an action, and from the outcome to what the page is told."""

from typing import Any

from bot import play
from bot.platforms.browser import frames
from bot.platforms.browser.coaching import hint_json, review_json
from bot.platforms.browser.tables import Json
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
    frames.Redo: play.Redo(),
    frames.Hint: play.Hint(),
    frames.Plan: play.FollowPlan(),
    frames.Finish: play.Finish(),
    frames.Check: play.Check(),
    frames.Resume: play.Resume(),
    frames.Resign: play.Resign(),
}


def action_for(frame: frames.OnGame) -> play.Action[Any] | play.SlowAction[Any]:
    match frame:
        case frames.Move(count=int(count), target=None):
            return play.MakeMoves([play.ToBestPlace(frame.source, count)])
        case frames.Move():
            return play.MakeMoves([TypedMove(frame.source, frame.target, frame.count)])
        case frames.Deal():
            return play.FillAndDeal() if frame.fill else play.MakeMoves([DEAL])
        case frames.Collect():
            return play.MakeMoves([Collect(frame.column)])
        case frames.Undo():
            return play.Undo(frame.count)
        case frames.Restart():
            return play.Restart(frame.drop)
    return _WITHOUT_FIELDS[type(frame)]


def news_of(outcome: play.Outcome) -> Json:
    """What there is to say beyond the table itself."""
    match outcome:
        case play.Played(stopped_by=error) if error:
            return {"text": cause(error)}
        case play.Hinted():
            return hint_json(outcome)
        case play.Finished() if not outcome.steps:
            return {"text": verdict_text(outcome.verdict)}
        case play.Checked():
            return _check(outcome)
        case play.Reviewed():
            return {"review": review_json(outcome)}
        case play.Started(game=game) if game.puzzle and not game.is_over:
            return {"text": task_text(game.puzzle)}
        case play.Entered(is_new=True):
            yesterday = yesterday_text(outcome.yesterday) if outcome.yesterday else ""
            rules = _("One attempt. Undo stops at a turned card or a deal.")
            return {"text": f"{yesterday} {rules}".strip()}
    return {}


def _check(checked: play.Checked) -> Json:
    if checked.verdict is Verdict.WON:
        return {"text": _("Yes, this can still be won.")}
    way_back = way_back_text(checked.moves_back) if checked.moves_back else ""
    return {
        "text": f"{verdict_text(checked.verdict)} {way_back}".strip(),
        "back": checked.moves_back,
    }
