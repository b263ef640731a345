"""What a finished game means: its place, its records, and how a match stands."""

from bot.contests.contest import Kind
from bot.contests.standings import Row
from bot.play import ContestSummary, Snapshot
from bot.play.snapshots import Match, Placing
from bot.players.games import Best
from bot.wording import contests
from bot.wording.languages import N_, _, ngettext
from bot.wording.names import moves_name
from bot.wording.puzzles import puzzle_ending_lines
from bot.wording.quoting import plain

_RECORDS = {
    Best.FIRST_WIN: N_("first win of this game"),
    Best.SCORE: N_("best score"),
    Best.MOVES: N_("fewest moves"),
    Best.TIME: N_("fastest win"),
    Best.STREAK: N_("longest winning streak"),
}


def ending_lines(game: Snapshot) -> list[str]:
    if game.puzzle:
        return puzzle_ending_lines(game, game.puzzle)
    lines = []
    if game.records_set:
        names = ", ".join(_(_RECORDS[best]) for best in game.records_set)
        lines.append("🏅 " + _("New record – {records}!").format(records=names))
    if game.placing and game.contest:
        lines += _placing_lines(game, game.contest, game.placing)
    if game.match:
        lines += match_lines(game.match)
    elif game.contest and game.contest.kind is Kind.DUEL and game.is_secret:
        lines.append(_("I will tell you the outcome once a friend has played."))
    return lines


def match_lines(match: Match) -> list[str]:
    name = plain(match.rival)
    if match.rival_result is None:
        return [_("I will tell you the outcome once {name} has played.").format(name=name)]
    if match.lead is None or match.own_result is None:
        return [to_beat_text(match)]
    if match.lead:
        outcome = _("You beat {name}!") if match.lead > 0 else _("{name} beat you.")
    else:
        outcome = _("A draw with {name}.")
    score = _("Score: you {wins}, {name} {losses}.").format(
        wins=match.wins, name=name, losses=match.losses
    )
    return [
        "⚔️ " + outcome.format(name=name),
        _("You: {row}").format(row=contests.play_text(match.own_result)),
        f"{name}: {contests.play_text(match.rival_result)}",
        score if match.counts else f"{score} " + _("This one does not count: it was not level."),
    ]


def to_beat_text(match: Match) -> str:
    name = plain(match.rival)
    if match.rival_result is None:
        return "⚔️ " + _("Against {name}.").format(name=name)
    result = contests.play_text(match.rival_result)
    return "⚔️ " + _("To beat: {name} – {result}").format(name=name, result=result)


def yesterday_text(row: Row) -> str:
    rating = contests.rating_text(row.entry.rating, row.entry.rating_change)
    return _("Yesterday: place {place}.").format(place=row.place) + f" {rating}"


def _placing_lines(game: Snapshot, contest: ContestSummary, placing: Placing) -> list[str]:
    place = (
        _("Place {place} of {count} so far.") if game.is_secret else _("Place {place} of {count}.")
    )
    lines = [place.format(place=placing.place, count=placing.entrants)]
    if placing.rating:
        lines[0] += " " + contests.rating_text(placing.rating, placing.rating_change)
    if placing.ahead and placing.ahead.entry.result:
        result = contests.play_text(placing.ahead.entry.result, contest.terms.order)
        text = _("Just ahead: {name} – {result}")
        lines.append(text.format(name=plain(placing.ahead.entry.name), result=result))
    if placing.par:
        moves = game.view.moves
        against = f" ({moves - placing.par:+})" if game.view.won else ""
        text = _("You made {moves}; par is {par}.")
        lines.append(text.format(moves=moves_name(moves), par=f"{placing.par}{against}"))
    if placing.streak and not contest.friendly:
        streak = (
            ngettext("Your streak: {count} day", "Your streak: {count} days", placing.streak)
            if contest.day
            else ngettext("Your streak: {count} win", "Your streak: {count} wins", placing.streak)
        )
        lines.append("🔥 " + streak.format(count=placing.streak))
    return lines
