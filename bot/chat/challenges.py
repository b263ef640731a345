"""A deal as a link's payload, and the button that shares it."""

import base64

from bot.chat.buttons import Button, Style
from bot.chat.viewer import Viewer, stamp_of
from bot.contests.challenges import load_challenge
from bot.play import Match, NewGame, Snapshot
from bot.storage.base import Store
from bot.wording.languages import _
from bot.wording.names import game_title, moves_name
from engine.scoring import Scoring
from engine.variants import SUIT_COUNTS, VARIANTS

DEAL_PAYLOAD = "d_"
CHALLENGE_PAYLOAD = "c_"
"""Before a challenge's id, and then its deal if that fits, which outlasts the challenge."""
_MAX_PAYLOAD = 64
_SCORINGS = {scoring[:2]: scoring for scoring in Scoring}


def share_button(viewer: Viewer, game: Snapshot) -> Button:
    """A link where the platform has them; otherwise it asks for a message to pass on."""
    messenger = viewer.services.messengers.get(viewer.chat.platform)
    payload = payload_for(game)
    url = messenger.share_link(payload, boast(game)) if messenger and payload else ""
    label = _("Challenge a friend")
    return Button(label, "challenge", owner=viewer.user.id, stamp=stamp_of(game.ref), url=url)


def payload_for(game: Snapshot) -> str:
    """With the game's result if it has one. Empty if there is nothing that fits in a link."""
    deal = _deal_payload(game)
    if not game.challenge_id:
        return deal
    short = CHALLENGE_PAYLOAD + game.challenge_id
    whole = short + deal.removeprefix(DEAL_PAYLOAD[:-1])
    return whole if len(whole) <= _MAX_PAYLOAD else short


async def read_deal(store: Store, payload: str) -> NewGame | None:
    """From either kind. None if it is damaged, or has expired and does not name its deal."""
    if not payload.startswith(CHALLENGE_PAYLOAD):
        return read_payload(payload)
    challenge_id, _underscore, deal = payload.removeprefix(CHALLENGE_PAYLOAD).partition("_")
    challenge = await load_challenge(store, challenge_id)
    if challenge is None:
        return read_payload(deal)
    terms = challenge.terms
    variant = VARIANTS[terms.variant]
    return NewGame(variant, terms.suits, terms.scoring, challenge.seed, challenge=challenge_id)


def _deal_payload(game: Snapshot) -> str:
    """Like ``d_spider_2st_cGljbmlj``. Empty if the seed is too long for a link."""
    seed = game.seed or ""
    short_seed = seed.removeprefix("seed:")
    written = seed if ":" in short_seed else short_seed
    code = base64.urlsafe_b64encode(written.encode()).decode().rstrip("=")
    view = game.view
    payload = f"{DEAL_PAYLOAD}{view.variant.key}_{view.suits}{game.scoring[:2]}_{code}"
    return payload if len(payload) <= _MAX_PAYLOAD else ""


def read_payload(payload: str) -> NewGame | None:
    """None if it is damaged."""
    try:
        key, terms, code = payload.removeprefix(DEAL_PAYLOAD).split("_", 2)
        seed = base64.urlsafe_b64decode(code + "==").decode()
        deal = NewGame(VARIANTS[key], int(terms[:1]), _SCORINGS[terms[1:]], seed)
    except (KeyError, ValueError):
        return None
    return deal if seed and deal.suits in SUIT_COUNTS else None


def boast(game: Snapshot) -> str:
    view = game.view
    text = (
        _("{game}: I won this deal, {moves}. Can you do better?")
        if view.won
        else _("{game}: this deal beat me. Can you win it?")
    )
    return text.format(game=game_title(view.variant, view.suits), moves=moves_name(view.moves))


def rematch_button(match: Match) -> Button:
    return Button(_("Rematch"), "challenge", f"rematch {match.rivalry_id}", style=Style.PRIMARY)
