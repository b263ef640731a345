"""How a game against a rival stands, in words."""

from bot.core.refusals import Reason
from bot.core.snapshots import Match, Snapshot
from bot.core.values import ContestSummary, Kind
from bot.wording.contests import play_text
from bot.wording.feature import ContestText, GameText, TextFeature
from bot.wording.languages import N_, _
from bot.wording.names import game_title, moves_name
from bot.wording.quoting import plain


class _DuelText(ContestText):
    def name(self, contest: ContestSummary) -> str:
        return _("Duel")


def challenge_text(game: Snapshot) -> str:
    """What a player says as they pass a deal on."""
    view = game.view
    if view.won:
        text = _("{game}: I won this deal, {moves}. Can you do better?")
    elif game.is_over and view.moves:
        text = _("{game}: this deal beat me. Can you win it?")
    else:
        text = _("{game}: here is my deal. Can you win it?")
    return text.format(game=game_title(view.variant, view.suits), moves=moves_name(view.moves))


def match_lines(match: Match) -> list[str]:
    name = plain(match.rival)
    if match.rival_result is None:
        return [_("I will tell you the outcome once {name} has played.").format(name=name)]
    if match.lead is None or match.own_result is None:
        return [_to_beat_text(match)]
    if match.lead:
        outcome = _("You beat {name}!") if match.lead > 0 else _("{name} beat you.")
    else:
        outcome = _("A draw with {name}.")
    template = _("Score: you {wins}, {name} {losses}.")
    score = template.format(wins=match.wins, name=name, losses=match.losses)
    return [
        "⚔️ " + outcome.format(name=name),
        _("You: {row}").format(row=play_text(match.own_result)),
        f"{name}: {play_text(match.rival_result)}",
        score if match.counts else f"{score} " + _("This one does not count: it was not level."),
    ]


def _to_beat_text(match: Match) -> str:
    name = plain(match.rival)
    if match.rival_result is None:
        return "⚔️ " + _("Against {name}.").format(name=name)
    result = play_text(match.rival_result)
    return "⚔️ " + _("To beat: {name} – {result}").format(name=name, result=result)


def _describe(game: Snapshot, text: GameText) -> None:
    if game.match and game.is_over:
        text.results += match_lines(game.match)
    elif game.match:
        text.to_beat = _to_beat_text(game.match)
    elif game.is_over and game.waits_for_rival:
        text.results.append(_("I will tell you the outcome once a friend has played."))


TEXT = TextFeature(
    refusals={
        Reason.NO_RIVAL: N_("That rematch is not open to you."),
        Reason.NO_DUEL_WAITING: N_("No such duel of yours is waiting for a rival."),
    },
    contests={Kind.DUEL: _DuelText()},
    on_game_described=(_describe,),
)
