"""What a plan does, why it beats another, and the chance to win, in words."""

from bot.wording.languages import N_, _, ngettext
from bot.wording.names import action_label
from engine.cards import Pile, card_name, rank_name, rank_of
from engine.coaching import LOWEST_KNOWN_CHANCE
from engine.hints import Plan
from engine.moves import Move
from engine.tactics.contrasts import Contrast, Merit, contrast, longest_new_run, obvious_plan
from engine.tactics.plans import Ending, empty_columns, goal_of, views_along
from engine.view import View

_MOVES_LISTED, _RIVAL_MOVES_LISTED = 6, 2
_BLOCKS = 10
_MERITS = {
    Merit.COMPLETES_RUN: N_("That completes a run"),
    Merit.TURNS_CARD: N_("That shows another card before the deal"),
    Merit.KEEPS_GAP: N_("That keeps an empty column"),
    Merit.EMPTIES_COLUMN: N_("That empties column {column}"),
    Merit.MORE_GAPS: N_("That leaves more columns empty"),
    Merit.TURNS_LAST_CARD: N_("That leaves nothing hidden in its column"),
    Merit.LEAVES_KING: N_("That leaves the {cards} where it is"),
    Merit.BUILDS_IN_SUIT: N_("That builds {cards} in suit"),
    Merit.FREES_RANK: N_("That frees the {cards}, the only {rank} to build on"),
    Merit.KEEPS_RANK_FREE: N_("That keeps the {cards} free, the only {rank} to build on"),
    Merit.FEWER_OFF_SUIT: N_("That mixes the suits less"),
    Merit.FEWER_HIDDEN: N_("That digs where fewer cards are hidden"),
    Merit.FEWER_MOVES: N_("That saves moves"),
}


def plan_text(view: View, plan: Plan) -> str:
    """Say what a plan does, as in ``turn the card in column 4, in 3 moves``."""
    goal = goal_of(view, plan)
    if not goal.moves:
        return _("deal, because no move looks better")
    if goal.ending is Ending.COLLECT and goal.moves == 1:
        return _("collect the run, which frees its column")
    aim = _aim(view, plan)
    if goal.moves > 1:
        text = ngettext("{aim}, in {count} move", "{aim}, in {count} moves", goal.moves)
        aim = text.format(aim=aim, count=goal.moves)
    return _("{aim}, then deal").format(aim=aim) if goal.ending is Ending.DEAL else aim


def reason_text(view: View, plan: Plan, played: Plan = ()) -> str:
    """Say why a plan beats what was played, or else the obvious moves. It may say nothing."""
    ending, own = goal_of(view, plan).ending, contrast(view, plan, ())
    if ending in (Ending.WIN, Ending.COLLECT):
        return ""
    rival = played or obvious_plan(view)
    found = contrast(view, plan, rival) if rival and (played or rival[0] != plan[0]) else None
    if ending is not Ending.TURN and own and (found or own).merit is own.merit:
        return ""  # Its aim has said so.
    if found and not played and found.merit is not Merit.TURNS_CARD:
        text = _("{reason}, unlike {moves}")
        if len(rival) == 1 and rival[0] in plan:
            text = _("{reason}, unlike {moves} at once")
        moves = plan_listing(view, rival, _RIVAL_MOVES_LISTED)
        text = text.format(reason=_merit_text(found), moves=moves)
        return text if text.endswith("…") else f"{text}."
    found = found or (None if played else own)
    return f"{_merit_text(found)}." if found else ""


def plan_labels(view: View, plan: Plan) -> list[str]:
    return list(map(action_label, views_along(view, plan), plan))


def plan_listing(view: View, plan: Plan, most: int = _MOVES_LISTED) -> str:
    labels = plan_labels(view, plan)
    return ", ".join(labels[:most]) + ("…" if len(labels) > most else "")


def _aim(view: View, plan: Plan) -> str:
    """The weightiest thing that the plan's moves achieve."""
    goal, end = goal_of(view, plan), views_along(view, plan)[-1]
    if goal.ending is Ending.WIN:
        return _("win the game")
    if goal.ending is Ending.TURN:
        return _("turn the card in column {column}").format(column=goal.column + 1)
    if goal.runs:
        runs = ngettext("complete {count} run", "complete {count} runs", goal.runs)
        return _("complete a run") if goal.runs == 1 else runs.format(count=goal.runs)
    if goal.gaps_after > goal.gaps_before:
        column = next(column for column in empty_columns(end) if view.face_up[column])
        return _("empty column {column}").format(column=column + 1)
    if goal.joins > 0 and (run := longest_new_run(end, view)):
        return _("build {cards} in suit").format(cards=_cards_text(run))
    only_fills = all(not view.face_up[move.target] for move in plan if isinstance(move, Move))
    return _("fill every empty column") if only_fills and not end.gaps else _("tidy the table")


def _merit_text(found: Contrast) -> str:
    rank = rank_name(rank_of(found.cards[0])) if found.cards else ""
    cards = _cards_text(found.cards)
    return _(_MERITS[found.merit]).format(column=found.column + 1, cards=cards, rank=rank)


def _cards_text(run: Pile) -> str:
    return "–".join(map(card_name, run[:1] + run[1:][-1:]))


def percent(chance: float) -> str:
    """Write a chance as a percentage. Only what is certain is 0% or 100%."""
    if 0 < chance < LOWEST_KNOWN_CHANCE:
        return _("under {percent}").format(percent=f"{LOWEST_KNOWN_CHANCE:.0%}")
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def chance_text(chance: float) -> str:
    return _("Chance to win: {percent}").format(percent=percent(chance))


def bar(share: float) -> str:
    full = round(share * _BLOCKS)
    return "▰" * full + "▱" * (_BLOCKS - full)
