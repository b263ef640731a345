"""A plan's goal and length, and the chance to win, in words."""

from bot.wording.languages import _, ngettext
from bot.wording.names import action_label
from engine.hints import Plan
from engine.tactics.plans import Ending, Goal, goal_of, views_along
from engine.view import View

_MOST_AIMS = 2
_MOVES_LISTED = 6
_BLOCKS = 10


def plan_text(view: View, plan: Plan) -> str:
    """Describe a plan, as in ``3 moves to turn the card in column 4 and keep the gap``."""
    goal = goal_of(view, plan)
    if not goal.moves:
        return _("deal, because no move looks better")
    if goal.ending is Ending.COLLECT and goal.moves == 1:
        return _("collect the run, which frees its column")
    first, *second = _aims(goal)[:_MOST_AIMS] or [_("tidy the table")]
    aims = _("{first} and {second}").format(first=first, second=second[0]) if second else first
    text = ngettext("{count} move to {aims}", "{count} moves to {aims}", goal.moves)
    return text.format(count=goal.moves, aims=aims)


def plan_labels(view: View, plan: Plan) -> list[str]:
    return list(map(action_label, views_along(view, plan), plan))


def plan_listing(view: View, plan: Plan) -> str:
    labels = plan_labels(view, plan)
    return ", ".join(labels[:_MOVES_LISTED]) + ("…" if len(labels) > _MOVES_LISTED else "")


def _aims(goal: Goal) -> list[str]:
    """List what a plan achieves, the weightiest first. A deal is always named, and comes last."""
    if goal.ending is Ending.WIN:
        return [_("win the game")]
    aims = []
    if goal.ending is Ending.TURN:
        aims.append(_("turn the card in column {column}").format(column=goal.column + 1))
    if goal.runs:
        runs = ngettext("complete {count} run", "complete {count} runs", goal.runs)
        aims.append(_("complete a run") if goal.runs == 1 else runs.format(count=goal.runs))
    if goal.gaps_after > goal.gaps_before:
        aims.append(_("empty a column"))
    elif goal.gaps_after == goal.gaps_before > 0 and goal.ending is Ending.TURN:
        aims.append(_("keep the gap"))
    if goal.joins > 0:
        joins = ngettext("make {count} join in suit", "make {count} joins in suit", goal.joins)
        aims.append(joins.format(count=goal.joins))
    return [*aims[:1], _("get ready for the deal")] if goal.ending is Ending.DEAL else aims


def percent(chance: float) -> str:
    """Write a chance as a percentage. Only what is certain is 0% or 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def chance_text(chance: float) -> str:
    return _("Chance to win: {percent}").format(percent=percent(chance))


def bar(share: float) -> str:
    full = round(share * _BLOCKS)
    return "▰" * full + "▱" * (_BLOCKS - full)
