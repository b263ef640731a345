"""Who did what at a shared table, in words."""

from bot.core.refusals import Reason
from bot.core.snapshots import Company, Deed, Share, Snapshot
from bot.wording.feature import GameText, TextFeature
from bot.wording.languages import N_, _
from bot.wording.names import kind_name, moves_name
from bot.wording.quoting import plain


def name_text(name: str) -> str:
    """A player who has been erased has no name."""
    return plain(name) if name else _("Somebody")


def deed_text(deed: Deed) -> str:
    what = deed.label or (_("Undo") if deed.is_undo else _("Deal"))
    return f"{name_text(deed.name)}: {what}"


def turn_text(company: Company) -> str:
    if not company.takes_turns:
        return _("Anyone may move.")
    if not company.turns:
        return _("Whoever moves next takes the turn.")
    first, *rest = map(name_text, company.turns)
    text = _("{name}'s turn, until a new card shows.").format(name=first)
    return f"{text} " + _("Then {names}.").format(names=", ".join(rest[:4])) if rest else text


def counts_text(share: Share) -> str:
    return _("{count} turned").format(count=share.turned) + f", {moves_name(share.moves)}"


def share_text(share: Share) -> str:
    runs = _("runs {suits}").format(suits="".join(suit.sign for suit in share.runs))
    return f"{counts_text(share)}, {runs}" if share.runs else counts_text(share)


def _describe(game: Snapshot, text: GameText) -> None:
    company = game.company
    if company is None:
        return
    text.kind = kind_name("shared")
    text.title = f"{text.kind} · {text.title}"
    if game.is_over:
        headline = _("Won together, in {moves}!") if game.view.won else _("Ended after {moves}.")
        text.headline = headline.format(moves=moves_name(game.view.moves))
        text.results += [f"{name_text(s.name)} – {share_text(s)}" for s in company.shares[:10]]


TEXT = TextFeature(
    refusals={
        Reason.NO_TABLE: N_("No shared game is on here. /together starts one."),
        Reason.NOT_AT_THIS_TABLE: N_("That table is for the members of its group."),
        Reason.TABLE_IN_USE: N_(
            "Only its starter or an admin can do that, until nobody has moved for a day."
        ),
        Reason.NOT_AT_A_SHARED_TABLE: N_("That is not for a shared game while it is on."),
    },
    on_game_described=(_describe,),
)
