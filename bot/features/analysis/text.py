"""What the solver and a review found, in words."""

from bot.features.analysis.actions import Reviewed
from bot.wording.languages import _, ngettext
from bot.wording.names import action_label, moves_name
from bot.wording.plans import bar, percent, plan_listing, plan_text, reason_text
from engine.coaching import Mistake


def way_back_text(moves: int) -> str:
    return ngettext(
        "It could still be won {count} move ago.", "It could still be won {count} moves ago.", moves
    ).format(count=moves)


def review_text(reviewed: Reviewed) -> str:
    mistakes = enumerate(map(mistake_text, reviewed.review.mistakes), 1)
    return "\n\n".join([review_summary(reviewed), *(f"{n}) {text}" for n, text in mistakes)])


def review_summary(reviewed: Reviewed) -> str:
    review = reviewed.review
    template = _("You made {moves}; par is {par}.") if reviewed.par else _("You made {moves}.")
    length = template.format(moves=moves_name(reviewed.view.moves), par=reviewed.par)
    if review.accuracy is None:
        return f"{length} " + _("There is no choice to judge.")
    luck, choices = _points(review.luck), _points(-review.cost)
    template = _("Your chance began at {first}. Luck: {luck} points. Your choices: {choices}.")
    story = template.format(first=percent(review.first_chance), luck=luck, choices=choices)
    accuracy = _("Accuracy: {percent}").format(percent=f"{review.accuracy:.0%}")
    lines = [f"{accuracy}. {length}", story]
    return "\n".join(lines if review.mistakes else [*lines, _("No choice cost you much.")])


def mistake_text(mistake: Mistake) -> str:
    text = _("Move {number}, {played}, took it from {before} to {after}. Better: {plan} ({moves}).")
    text = text.format(
        number=mistake.after_moves + 1,
        played=action_label(mistake.view, mistake.played),
        before=percent(mistake.chance),
        after=percent(mistake.chance_after),
        plan=plan_text(mistake.view, mistake.better),
        moves=plan_listing(mistake.view, mistake.better),
    )
    return f"{text} {reason_text(mistake.view, mistake.better, mistake.rest_of_turn)}".strip()


def play_on_label(mistake: Mistake) -> str:
    return _("Play on from move {number}").format(number=mistake.after_moves + 1)


def progress_text(share: float) -> str:
    return _("Reviewing…") + f" {bar(share)}"


def _points(change: float) -> str:
    points = round(100 * change)
    return f"{points:+}".replace("-", "−") if points else "0"
