"""Watching, in words."""

from bot.core.refusals import Reason
from bot.core.snapshots import Snapshot
from bot.features.watching.actions import OwnAudience
from bot.wording.feature import TextFeature
from bot.wording.languages import N_, _
from bot.wording.names import moves_name
from bot.wording.quoting import plain

_MOST_NAMED = 15


def watching_title(name: str, title: str) -> str:
    return _("Watching {name}").format(name=plain(name)) + f" · {title}"


def ending_text(name: str, game: Snapshot) -> str:
    text = _("{name} won, in {moves}.") if game.view.won else _("{name} stopped after {moves}.")
    return text.format(name=plain(name), moves=moves_name(game.view.moves))


def audience_text(audience: OwnAudience) -> str:
    if audience.watchers:
        names = ", ".join(map(plain, audience.watchers[:_MOST_NAMED]))
        more = len(audience.watchers) - _MOST_NAMED
        return _("Watching your game: {names}").format(
            names=f"{names} +{more}" if more > 0 else names
        )
    if audience.is_open:
        return _("Your game can be watched, and nobody is watching.")
    return _("Nobody can watch your game.")


TEXT = TextFeature(
    refusals={
        Reason.CANNOT_WATCH: N_(
            "That game can't be watched: it is over, or its player has closed it."
        ),
        Reason.STILL_IN_CONTEST: N_("You can watch a rival once your own attempt is over."),
        Reason.WOULD_END_ATTEMPT: N_(
            "Once you watch a rival, you can't take your resignation back."
        ),
        Reason.TOO_MANY_WATCHERS: N_("{limit} people are watching, which is the limit."),
    }
)
