"""/challenge: a friend plays your deal, or both of you a fresh one."""

from dataclasses import replace

from bot.chat.buttons import Keyboard
from bot.chat.challenges import boast, payload_for
from bot.chat.command import Option
from bot.chat.context import Context
from bot.chat.entering import show_entry
from bot.chat.game_words import GAME_OPTIONS, read_choice, unknown_word
from bot.chat.links import DUEL_PAYLOAD, passing_on, start_button
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.play import Entered, InLobby, Join, Organised, Reason
from bot.play.actions import MakeChallenge
from bot.play.contest_actions import DuelAgain, StartDuel
from bot.play.refusals import RefusedError
from bot.wording import contests
from bot.wording.languages import N_, _
from bot.wording.names import seed_text
from bot.wording.quoting import plain

_EXAMPLE = "/challenge duel spider 2"

CHALLENGE_OPTIONS = (
    Option(
        "deal", N_("A duel starts both of you level, on a fresh deal"), choices=(("duel", "duel"),)
    ),
    *GAME_OPTIONS[:3],
)


async def challenge(context: Context) -> Reply:
    if context.text.startswith("rematch "):
        return await context.act_slowly(DuelAgain(context.text.split()[1]), _show_rematch)
    if context.text or await context.active_game() is None:
        return await _duel(context)
    game = (await context.act(MakeChallenge())).game
    view = game.view
    words = f"{view.variant.key} {view.suits} {game.scoring} {seed_text(game.seed or '')}"
    lines = [f"{plain(context.user.name)}: {boast(game)}", f"/new {words}"]
    buttons: Keyboard = ()
    if payload := payload_for(game):
        lines.insert(1, f"/start {payload}")
        buttons = (
            (start_button(context.services, context.chat.platform, _("Play this deal"), payload),),
        )
    return Reply("\n".join(lines), buttons=buttons)


async def accept_duel(context: Context, duel_id: str) -> Reply:
    try:
        return await show_entry(context, await context.act(Join(context.origin, duel_id or "none")))
    except RefusedError as refused:
        if refused.refusal.reason is not Reason.NO_TOURNAMENT:
            raise
    again = context.button(_("Duel on a fresh deal"), "challenge", "duel")
    raise DeclinedError(_("That duel is over."), ((again,),))


async def _duel(context: Context) -> Reply:
    choice = read_choice(context.text, _EXAMPLE)
    if choice.seed:
        raise DeclinedError(_("A duel's seed is secret; try {example}.").format(example=_EXAMPLE))
    for word in choice.rest:
        if word != "duel":
            raise unknown_word(word, choice, _EXAMPLE)
    context.is_secret = False
    return await context.act_slowly(
        StartDuel(choice.variant, choice.suits, choice.scoring), _invite
    )


async def _invite(context: Context, organised: Organised) -> Reply:
    """It is written for the friend, since it is passed on or posted in a group."""
    duel, platform = organised.contest, context.chat.platform
    payload = DUEL_PAYLOAD + duel.id
    text = _("{name} offers a duel on a sealed deal: one attempt each, and no hints.")
    offer = f"⚔️ {text.format(name=plain(context.user.name))}\n{contests.title(duel)}"
    buttons = (
        start_button(context.services, platform, _("Play this deal"), payload),
        *passing_on(context.services, platform, _("Challenge a friend"), payload, offer),
    )
    return Reply(f"{offer}\n/start {payload}", buttons=(buttons,))


async def _show_rematch(context: Context, outcome: Entered | InLobby) -> Reply:
    return replace(await show_entry(context, outcome), placement=Placement.NEW)
