"""Where a finished contest game stands, and the line that shares it."""

from bot.core.snapshots import Placing, Snapshot
from bot.core.values import ContestSummary
from bot.wording.catalogue import Wording
from bot.wording.contests import play_text, rating_text
from bot.wording.feature import GameText, TextFeature
from bot.wording.languages import _, ngettext
from bot.wording.names import moves_name
from bot.wording.quoting import plain
from engine.view import View


def share_line(wording: Wording, contest: ContestSummary, view: View) -> str:
    squares = "🟩" * view.runs + "⬜" * (view.variant.runs - view.runs)
    return f"🕷 {wording.contest_title(contest)} {squares} {moves_name(view.moves)}"


def _placing_lines(game: Snapshot, contest: ContestSummary, placing: Placing) -> list[str]:
    place = (
        _("Place {place} of {count} so far.") if game.is_secret else _("Place {place} of {count}.")
    )
    lines = [place.format(place=placing.place, count=placing.entrants)]
    if placing.rating:
        lines[0] += " " + rating_text(placing.rating, placing.rating_change)
    if placing.ahead and placing.ahead.entry.result:
        result = play_text(placing.ahead.entry.result, contest.terms.order)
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


def _describe(game: Snapshot, text: GameText) -> None:
    if game.placing and game.contest:
        text.results += _placing_lines(game, game.contest, game.placing)


TEXT = TextFeature(on_game_described=(_describe,))
