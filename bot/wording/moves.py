"""What was just played, and the hint that follows it."""

from bot.core.outcomes import Hinted, Moved, Played, Redone, Undone
from bot.core.snapshots import Snapshot
from bot.wording import names
from bot.wording.languages import _, ngettext
from bot.wording.plans import plan_text, reason_text
from bot.wording.refusals import example_command, explain
from engine.moves import Move
from engine.view import View

_NAMED_IN_FULL = 8
_NAMED_AT_THE_END = 3


def first_move_text(view: View) -> str:
    example = example_command(view)
    if not example.startswith("/move"):
        return _("Tap a button, or send {example}.").format(example=example)
    return _("Tap a move, or name two columns: {example}.").format(example=example)


def played_text(played: Played) -> str:
    sentences = [_steps_text(played.steps)] if played.steps else []
    if played.runs_gained > 0 and not played.game.is_over:
        sentences.append(_("Run completed!"))
    if played.stopped_by:
        reason = explain(played.stopped_by, played.view)
        sentences.append(_("Then I stopped: {reason}").format(reason=reason))
    return " ".join(sentences)


def hint_text(hinted: Hinted) -> str:
    if not hinted.plan or hinted.reason is None:
        # When there are no moves left at all, the board itself says so.
        return "" if hinted.game.is_stuck else _("I see nothing useful left. Try /undo.")
    first = hinted.plan[0]
    start = _("Play {move} ({command}).") if isinstance(first, Move) else "{command}"
    move, command = names.action_label(hinted.view, first), names.action_command(hinted.view, first)
    return f"{advice_text(hinted)} {start.format(move=move, command=command)}"


def advice_text(hinted: Hinted) -> str:
    """Describe a hint's plan. The hint must have one."""
    if hinted.is_again:
        text = _("I see no other good plan. The best: {plan}.")
    else:
        text = _("Hint: {plan}.") if hinted.place == 1 else _("Next best: {plan}.")
    reason = reason_text(hinted.view, hinted.plan) if hinted.game.has_deals else ""
    return f"{text.format(plan=plan_text(hinted.view, hinted.plan))} {reason}".strip()


def _steps_text(steps: list[Moved | Undone | Redone]) -> str:
    labels = list(map(_step_label, steps))
    if len(labels) <= _NAMED_IN_FULL:
        return _("Played: {moves}.").format(moves=", ".join(labels))
    return ngettext(
        "Played {count} move, ending with: {moves}.",
        "Played {count} moves, ending with: {moves}.",
        len(labels),
    ).format(count=len(labels), moves=", ".join(labels[-_NAMED_AT_THE_END:]))


def _step_label(step: Moved | Undone | Redone) -> str:
    if isinstance(step, Undone):
        return _("Undo")
    if isinstance(step, Redone):
        return _("Redo")
    label = names.label_with_cards(step.action, step.cards)
    return f"{label} ({names.moves_name(step.cost)})" if step.cost > 1 else label


def turned_text(game: Snapshot) -> str:
    """Name the cards that were just turned, which nothing else points out on a text board."""
    piles = game.view.face_up
    sentence = _("Turned {card} in column {column}.")
    return " ".join(
        sentence.format(card=names.spoken_card(piles[column][0]), column=column + 1)
        for column in game.just_turned
        if piles[column]
    )


def column_text(view: View, column: int) -> str:
    """List a column's cards, from the buried end to the free card."""
    if not view.face_up[column]:
        return _("Column {column} is empty").format(column=column + 1)
    down = view.face_down[column]
    cards = [_("{count} down").format(count=down)] if down else []
    cards += map(names.spoken_card, view.face_up[column])
    return _("Column {column}: {cards}").format(column=column + 1, cards=", ".join(cards))
