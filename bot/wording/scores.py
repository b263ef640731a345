"""A score, item by item."""

from collections.abc import Sequence

from bot.core.outcomes import Hinted
from bot.core.snapshots import Snapshot
from bot.players.games import Best, Uncounted
from bot.wording.languages import N_, _
from bot.wording.names import duration_text
from engine.scoring import Item, Scoring, Source, earns_praise
from engine.view import View

_RECORDS = {
    Best.FIRST_WIN: N_("first win of this game"),
    Best.SCORE: N_("best score"),
    Best.MOVES: N_("fewest moves"),
    Best.TIME: N_("fastest win"),
    Best.STREAK: N_("longest winning streak"),
}
_WHY_UNCOUNTED = {
    Uncounted.NAMED_DEAL: N_("this deal's seed is known"),
    Uncounted.PLAYED_BEFORE: N_("you have had this deal before"),
    Uncounted.SEED_SHOWN: N_("you were given the seed"),
    Uncounted.HINTED: N_("you took a hint"),
    Uncounted.ASSISTED: N_("the hidden cards were used"),
    Uncounted.SHARED: N_("it is played together"),
    Uncounted.FROM_ELSEWHERE: N_("it is a position of your own"),
}


def records_text(records: Sequence[Best]) -> str:
    names = ", ".join(_(_RECORDS[best]) for best in records)
    return "🏅 " + _("New record – {records}!").format(records=names)


def itemised(items: Sequence[Item]) -> str:
    lines = [f"{item_label(item)}: {item.points:+}" for item in items]
    total = sum(item.points for item in items)
    return "\n".join([*lines, _("Total: {points}").format(points=total)])


def item_label(item: Item) -> str:
    return {
        Source.START: _("Starting points"),
        Source.MOVES: _("Moves ({count})"),
        Source.RUNS: _("Completed runs ({count})"),
        Source.WIN: _("Win"),
        Source.TIME: _("Time bonus ({time})"),
        Source.TURNED: _("Cards turned ({count})"),
        Source.OPEN_COLUMNS: _("Columns with nothing face down ({count})"),
        Source.LINKS: _("Cards on their own suit ({count})"),
        Source.KEPT_RUNS: _("Runs kept after the third ({count})"),
    }[item.source].format(count=item.count, time=duration_text(item.count))


def cheer(scoring: Scoring, view: View) -> str:
    praise = earns_praise(scoring, view)
    return _("You won in under 100 moves. Superb!") if praise else _("You won!")


def uncounted_text(game: Snapshot) -> str:
    """Say why a game does not count, and since when."""
    if game.uncounted_because is None:
        return ""
    since = game.uncounted_since
    text = _("No record since move {number}: {why}.") if since else _("No record: {why}.")
    return text.format(number=since, why=_(_WHY_UNCOUNTED[game.uncounted_because]))


def simple_hint_text(hinted: Hinted) -> str:
    return _("The coach is not ready, so this is only a simple hint.") if hinted.is_simple else ""
