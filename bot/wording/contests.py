"""Contests in words. Nothing here shows a card, nor the seed before the close."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

import msgspec

from bot.contests.contest import Contest, Kind, Order, State
from bot.contests.entries import Entry, Result
from bot.contests.standings import Row
from bot.play import ContestSummary, Snapshot
from bot.wording.languages import _, ngettext
from bot.wording.names import duration_text, game_title, moves_name, seed_text
from bot.wording.people import told_apart
from bot.wording.puzzles import aim_text
from bot.wording.quoting import plain
from bot.wording.times import Clock, length_text, moment_text
from engine.variants import VARIANTS
from engine.view import View

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def kind(contest: Contest | ContestSummary) -> str:
    if contest.kind is Kind.DAILY:
        name = _("World daily {day}") if contest.is_worldwide else _("Daily {day}")
        return name.format(day=contest.day)
    if contest.kind is Kind.DUEL:
        return _("Duel")
    if contest.kind in (Kind.KNOCKOUT, Kind.ROUND):
        return _("Friendly knockout") if contest.friendly else _("Knockout")
    if contest.kind is Kind.RACE:
        return _("Friendly race") if contest.friendly else _("Race")
    return _("Friendly tournament") if contest.friendly else _("Tournament")


def title(contest: Contest | ContestSummary) -> str:
    terms = contest.terms
    return f"{kind(contest)} · {game_title(VARIANTS[terms.variant], terms.suits, terms.scoring)}"


def title_of_game(game: Snapshot) -> str:
    if game.contest:
        return title(game.contest)
    if game.puzzle:
        return _("Puzzle") + f" · {aim_text(game.puzzle.aim)}"
    return game_title(game.view.variant, game.view.suits, game.scoring)


def status(contest: Contest, now: datetime, clock: Clock | None = None) -> str:
    """Without a ``clock``, times are in the zone of ``now``."""
    clock = clock or (lambda at: moment_text(datetime.fromtimestamp(at, now.tzinfo)))
    if contest.state is State.LOBBY and contest.is_scheduled:
        return _("Starts {time}.").format(time=clock(contest.starts))
    if contest.state is State.LOBBY:
        text = _("Everyone starts together, by {time} at the latest.")
        return text.format(time=clock(contest.starts))
    if contest.is_running(now.timestamp()):
        return _("Ends {time}.").format(time=clock(contest.ends))
    if contest.state is State.CANCELLED:
        return _("Cancelled.")
    return _("Final standings.") if contest.is_revealed else _("Time is up; counting the results.")


def conditions(contest: Contest) -> str:
    is_race = contest.kind is Kind.RACE
    order = {
        Order.MOVES: _("Winners rank by fewest moves."),
        Order.SCORE: _("Winners rank by score."),
        Order.TIME: _("The first to finish wins.") if is_race else _("Winners rank by time."),
    }[contest.terms.order]
    hints = _("Hints allowed.") if contest.terms.hints else _("No hints.")
    parts = [_("One attempt each, in private."), hints, order]
    if contest.kind is Kind.KNOCKOUT:
        rounds = _(
            "Pairs play one deal a round, and the better game goes on. A round lasts {length}."
        )
        parts.append(rounds.format(length=length_text(contest.terms.length)))
    if contest.is_weekly:
        parts.append(_("It repeats every week."))
    if contest.friendly:
        parts.append(_("It changes no rating or streak."))
    if len(contest.venues) > 1:
        parts.append(_("Groups taking part: {count}.").format(count=len(contest.venues)))
    return " ".join(parts)


def proof(contest: Contest) -> str:
    """The hash while the deal is secret, and the seed beside it afterwards."""
    seed = _("This deal: {seed}").format(seed=seed_text(contest.seed))
    if contest.friendly:
        return seed
    digest = f"SHA-256: {contest.commitment}"
    return f"{seed}\n{digest}" if contest.is_revealed else digest


def short_proof(contest: Contest) -> str:
    """One line on a phone. /standings has the whole hash."""
    return f"SHA-256: {contest.commitment[:20]}…"


def rating_text(rating: int, change: int) -> str:
    return _("Rating {rating} ({change}).").format(rating=rating, change=f"{change:+}")


def with_distinct_names(rows: Sequence[Row]) -> list[Row]:
    names = told_apart({row.key: row.entry.name for row in rows})
    return [
        replace(row, entry=msgspec.structs.replace(row.entry, name=names[row.key])) for row in rows
    ]


def row_text(contest: Contest, row: Row) -> str:
    if contest.state is State.LOBBY:
        return f"• {plain(row.entry.name)}"
    medal = (
        _MEDALS.get(row.place)
        if row.entry.got_somewhere and contest.state is State.CLOSED
        else None
    )
    # Not "1.", which Discord would turn into a list and renumber.
    place = f"{medal} {row.place})" if medal else f"{row.place})"
    text = f"{place} {plain(row.entry.name)} – {result_text(contest, row.entry)}"
    change = row.entry.rating_change
    return f"{text} · " + _("rating {change}").format(change=f"{change:+}") if change else text


def result_text(contest: Contest, entry: Entry) -> str:
    result = entry.result
    if entry.disqualified:
        return _("disqualified")
    if result is None or not result.moves:
        return _("no move")
    text = play_text(result, contest.terms.order)
    return text if result.over or contest.is_revealed else ", ".join([text, _("playing")])


def play_text(result: Result, order: Order = Order.MOVES) -> str:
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


def share_line(contest: Contest | ContestSummary, view: View) -> str:
    squares = "🟩" * view.runs + "⬜" * (view.variant.runs - view.runs)
    return f"🕷 {title(contest)} {squares} {moves_name(view.moves)}"
