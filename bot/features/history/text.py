"""A row of the list of games, in words."""

from bot.core.refusals import Reason
from bot.players.history import GameRow, GameState
from bot.wording.feature import TextFeature
from bot.wording.languages import N_, _
from bot.wording.names import game_title, kind_name, moves_name
from engine.variants import VARIANTS


def row_title(row: GameRow) -> str:
    title = f"{kind_name(row.kind)} · {game_title(VARIANTS[row.variant], row.suits)}"
    return f"{title} ★" if row.is_starred else title


def row_result(row: GameRow) -> str:
    """How a game ended or how far it has got, and its accuracy once that is known."""
    text = {
        GameState.ON: _("On now, {moves}"),
        GameState.WON: _("Won, {moves}"),
        GameState.LOST: _("Not won, {runs}/{of} runs"),
        GameState.ASIDE: _("Unfinished, {moves}"),
    }[row.state].format(moves=moves_name(row.moves), runs=row.runs, of=VARIANTS[row.variant].runs)
    if row.accuracy is None:
        return text
    return f"{text} · " + _("Accuracy: {percent}").format(percent=f"{row.accuracy}%")


TEXT = TextFeature(
    refusals={
        Reason.TOO_MANY_STARS: N_("You have starred {limit} games, which is the limit. Unstar one.")
    }
)
