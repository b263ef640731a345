"""What the solver found, in words."""

from bot.play import Reviewed
from bot.wording.languages import _, ngettext
from bot.wording.names import action_label, moves_name


def way_back_text(moves: int) -> str:
    return ngettext(
        "It could still be won {count} move ago.", "It could still be won {count} moves ago.", moves
    ).format(count=moves)


def review_text(reviewed: Reviewed) -> str:
    template = _("You made {moves}; par is {par}.") if reviewed.par else _("You made {moves}.")
    length = template.format(moves=moves_name(reviewed.view.moves), par=reviewed.par)
    if reviewed.view.won:
        return " ".join([_("You won, so no move gave it away."), length])
    chance = reviewed.last_chance
    if chance is None:
        return " ".join([_("I found no win for this deal, even from its start."), length])
    better = action_label(chance.view, chance.better)
    if chance.played is None:
        text = _("It could still be won when it ended, starting with {better}.")
        finding = text.format(better=better)
    else:
        text = _(
            "The last win I found is after move {count}. You played {move}; {better} keeps it."
        )
        played = action_label(chance.view, chance.played)
        finding = text.format(count=chance.after_moves, move=played, better=better)
    return f"{finding}\n{length}"
