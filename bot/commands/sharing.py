"""Challenging a friend to the same deal."""

import base64
import contextlib

from bot.commands.context import Context, DeclinedError
from bot.i18n import _
from bot.messages import Button, Reply, Style, plain
from bot.players import SavedGame
from bot.wording.names import game_title, moves_name, seed_text
from engine.game import Game
from engine.scoring import Scoring
from engine.variants import VARIANTS

DEAL_PAYLOAD = "d_"
_MAX_PAYLOAD = 64
_SCORINGS = {scoring[:2]: scoring for scoring in Scoring}


def challenge_button(context: Context, saved: SavedGame) -> Button:
    """A link where the platform has them; otherwise it asks for a message to pass on."""
    host, payload = context.services.hosts.get(context.request.chat.platform), _payload(saved.game)
    url = (
        host.share_link(payload, _boast(saved.game))
        if host and len(payload) <= _MAX_PAYLOAD
        else ""
    )
    return Button(
        _("Challenge a friend"), "challenge", "", context.request.user.id, saved.stamp, url=url
    )


async def challenge(context: Context) -> Reply:
    game = (await context.game()).game
    context.keep_secret()
    start = game.opening
    words = f"{start.variant.key} {start.suits} {game.scoring} {seed_text(game.seed or '')}"
    payload, label = _payload(game), _("Play this deal")
    accept = Button(label, "start", payload, style=Style.PRIMARY, url=context.host.link(payload))
    return Reply(
        f"{plain(context.request.user.name)}: {_boast(game)}\n/new {words}",
        buttons=((accept,),) if len(payload) <= _MAX_PAYLOAD else (),
    )


def words_of(payload: str) -> str:
    """The words of /new that a challenge stands for."""
    with contextlib.suppress(KeyError, ValueError):
        key, terms, code = payload.removeprefix(DEAL_PAYLOAD).split("_", 2)
        seed = base64.urlsafe_b64decode(code + "==").decode()
        return f"{VARIANTS[key].key} {int(terms[:1])} {_SCORINGS[terms[1:]]} «{seed}»"
    raise DeclinedError(_("That link is damaged; ask for it again, or start with /new."))


def _payload(game: Game) -> str:
    seed = game.seed or ""
    short = seed.removeprefix("seed:")
    code = base64.urlsafe_b64encode((seed if ":" in short else short).encode()).decode()
    start = game.opening
    return f"{DEAL_PAYLOAD}{start.variant.key}_{start.suits}{game.scoring[:2]}_{code.rstrip('=')}"


def _boast(game: Game) -> str:
    text = (
        _("{game}: I won this deal, {moves}. Can you do better?")
        if game.won
        else _("{game}: this deal beat me. Can you win it?")
    )
    title = game_title(game.opening.variant, game.opening.suits)
    return text.format(game=title, moves=moves_name(game.moves))
