"""Contests in words. Nothing here shows a card, nor the seed before the close."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from bot.core.outcomes import InLobby
from bot.core.values import ContestDetails, ContestSummary, Entry, Order, Result, Row, State
from bot.players.names import alias_of
from bot.wording.languages import _, ngettext
from bot.wording.names import duration_text, moves_name, seed_text
from bot.wording.people import distinct_names
from bot.wording.quoting import plain
from bot.wording.times import Clock

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def status_text(contest: ContestDetails, clock: Clock) -> str:
    if contest.state is State.LOBBY and contest.is_scheduled:
        return _("Starts {time}.").format(time=clock(contest.starts))
    if contest.state is State.LOBBY:
        text = _("Everyone starts together, by {time} at the latest.")
        return text.format(time=clock(contest.starts))
    if contest.is_on:
        return _("Ends {time}.").format(time=clock(contest.ends))
    if contest.state is State.CANCELLED and contest.is_skipped:
        return _("Skipped, because I was not running at its time.")
    if contest.state is State.CANCELLED:
        return _("Cancelled.")
    return _("Final standings.") if contest.is_revealed else _("Time is up; counting the results.")


def proof_text(contest: ContestDetails) -> str:
    """The seed once it is no secret, and its hash unless a player chose it."""
    lines = [_("This deal: {seed}").format(seed=seed_text(contest.seed))] if contest.seed else []
    return "\n".join(lines if contest.friendly else [*lines, f"SHA-256: {contest.commitment}"])


def players_text(count: int) -> str:
    return ngettext("{count} player", "{count} players", count).format(count=count)


def rating_text(rating: int, change: int) -> str:
    return _("Rating {rating} ({change}).").format(rating=rating, change=f"{change:+}")


def yesterday_text(row: Row[Entry]) -> str:
    rating = rating_text(row.entry.rating, row.entry.rating_change) if row.entry.rating else ""
    return f"{_('Yesterday: place {place}.').format(place=row.place)} {rating}".strip()


def rows_with_distinct_names(rows: Sequence[Row[Entry]]) -> list[Row[Entry]]:
    names = distinct_names({row.key: row.entry.name for row in rows})
    return [
        replace(row, entry=msgspec.structs.replace(row.entry, name=names[row.key])) for row in rows
    ]


def row_text(contest: ContestSummary, row: Row[Entry]) -> str:
    if contest.state is State.LOBBY:
        return f"{'✅' if row.entry.is_ready else '•'} {plain(row.entry.name)}"
    has_medal = row.entry.qualifies_for_podium and contest.state is State.CLOSED
    medal = _MEDALS.get(row.place) if has_medal else None
    # Not "1.", which Discord would turn into a list and renumber.
    place = f"{medal} {row.place})" if medal else f"{row.place})"
    text = f"{place} {plain(row.entry.name)} – {result_text(contest, row.entry)}"
    change = row.entry.rating_change
    return f"{text} · " + _("rating {change}").format(change=f"{change:+}") if change else text


def result_text(contest: ContestSummary, entry: Entry) -> str:
    result = entry.result
    if entry.disqualified:
        return _("disqualified")
    if result is None or not result.moves:
        return _("no move")
    text = play_text(result, contest.terms.order)
    return text if result.over or contest.is_revealed else ", ".join([text, _("playing")])


def row_lines(contest: ContestSummary, rows: Sequence[Row[Entry]]) -> list[str]:
    return [row_text(contest, row) for row in rows_with_distinct_names(rows)]


def play_text(result: Result, order: Order = Order.MOVES) -> str:
    """How far a game got, with the figure that ranks it if it was won."""
    if not result.moves:
        return _("no move")
    if result.won:
        parts = [_("won"), moves_name(result.moves)]
        if order is Order.SCORE:
            parts.append(_("score {score}").format(score=result.score))
        elif order is Order.TIME:
            parts.append(duration_text(result.seconds))
    else:
        runs = ngettext("{count} run", "{count} runs", result.runs).format(count=result.runs)
        parts = [runs, _("{count} turned").format(count=result.turned), moves_name(result.moves)]
    if result.hints:
        hints = ngettext("{count} hint", "{count} hints", result.hints)
        parts.append(hints.format(count=result.hints))
    return ", ".join(parts)


def lobby_text(lobby: InLobby) -> str:
    if lobby.starts_together:
        return _("You are in. Your board comes when the race starts.")
    return _("You are in. Tap its button again once it has started.")


def alias_text(user_key: str) -> str:
    return _("In the worldwide tables you are {alias}.").format(alias=alias_of(user_key))
