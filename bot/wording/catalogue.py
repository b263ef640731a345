"""The sentences that depend on which features there are: refusals, contests and games."""

from collections.abc import Iterable

from bot.core.profiles import Profile
from bot.core.refusals import Reason, Refusal
from bot.core.snapshots import Snapshot
from bot.core.values import ContestDetails, ContestSummary
from bot.support.merging import merged
from bot.wording.feature import GameText, TextFeature
from bot.wording.languages import _, ngettext
from bot.wording.names import game_title, moves_name
from bot.wording.quoting import plain
from bot.wording.reasons import CORE_REFUSALS
from bot.wording.refusals import explain
from bot.wording.scores import records_text
from engine.variants import VARIANTS


class Wording:
    def __init__(self, features: Iterable[TextFeature]) -> None:
        self._features = merged(TextFeature, [TextFeature(refusals=CORE_REFUSALS), *features])

    def refusal(self, refusal: Refusal) -> str:
        view = refusal.game.view if refusal.game else None
        if refusal.error:
            return explain(refusal.error, view)
        if refusal.rival:
            return _("{name} was first, so that was not played.").format(name=plain(refusal.rival))
        reason = refusal.reason
        if reason is Reason.WOULD_DROP_GAME and view is None:
            reason = Reason.NEWER_RECORD
        moves = moves_name(view.moves) if view else ""
        if refusal.streak:
            return ngettext(
                "Putting your game aside, {moves} in, ends your streak of {count} win. "
                "Start another?",
                "Putting your game aside, {moves} in, ends your streak of {count} wins. "
                "Start another?",
                refusal.streak,
            ).format(moves=moves, count=refusal.streak)
        return _(self._features.refusals[reason]).format(limit=refusal.limit, moves=moves)

    def contest_title(self, contest: ContestSummary) -> str:
        terms, name = contest.terms, self._features.contests[contest.kind].name(contest)
        return f"{name} · {game_title(VARIANTS[terms.variant], terms.suits, terms.scoring)}"

    def conditions(self, contest: ContestDetails) -> str:
        hints = _("Hints allowed.") if contest.terms.hints else _("No hints.")
        order = self._features.contests[contest.kind].order(contest)
        parts = [_("One attempt each, in private."), hints, order]
        if contest.is_weekly:
            parts.append(_("It repeats every week."))
        if contest.friendly:
            parts.append(_("It changes no rating or streak."))
        if len(contest.venues) > 1:
            parts.append(_("Groups taking part: {count}.").format(count=len(contest.venues)))
        return " ".join(parts)

    def describe(self, game: Snapshot) -> GameText:
        if game.contest:
            kind = self._features.contests[game.contest.kind].name(game.contest)
            text = GameText(self.contest_title(game.contest), kind)
        else:
            title = game_title(game.view.variant, game.view.suits, game.scoring)
            text = GameText(title, _("Casual"))
        if game.is_over and game.records_set:
            text.results.append(records_text(game.records_set))
        for subscriber in self._features.on_game_described:
            subscriber(game, text)
        return text

    def profile_lines(self, profile: Profile) -> list[str]:
        return [line for line_for in self._features.profile_lines if (line := line_for(profile))]
