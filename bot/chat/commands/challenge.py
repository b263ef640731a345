"""Challenging a friend to the same deal."""

from bot.chat.buttons import Button, Keyboard, Style
from bot.chat.challenges import boast, payload_for
from bot.chat.context import Context
from bot.chat.replies import Reply
from bot.play import Permit
from bot.wording.languages import _
from bot.wording.names import seed_text
from bot.wording.quoting import plain


async def challenge(context: Context) -> Reply:
    game = await context.look(Permit.SHARE)
    view = game.view
    words = f"{view.variant.key} {view.suits} {game.scoring} {seed_text(game.seed or '')}"
    buttons: Keyboard = ()
    if payload := payload_for(game):
        url = context.messenger.link(payload)
        buttons = ((Button(_("Play this deal"), "start", payload, style=Style.PRIMARY, url=url),),)
    return Reply(f"{plain(context.user.name)}: {boast(game)}\n/new {words}", buttons=buttons)
