"""/challenge, for a friend to play your deal or a duel, and the news of outcomes and rematches."""

from dataclasses import replace

from bot.chat.boards import BoardDraft
from bot.chat.buttons import Button, Keyboard, Style
from bot.chat.choosing import id_in
from bot.chat.command import Command, Option, choices
from bot.chat.context import Context
from bot.chat.entering import show_entry
from bot.chat.feature import ChatFeature
from bot.chat.game_words import GAME_OPTIONS, read_choice, unknown_word
from bot.chat.links import share_buttons, start_button
from bot.chat.notices import tell_player
from bot.chat.refusals import DeclinedError, unknown_words
from bot.chat.replies import Placement, Reply
from bot.chat.services import ChatServices
from bot.chat.viewer import Viewer
from bot.core.actions import Join
from bot.core.contest_reads import read_contest
from bot.core.outcomes import Entered, InLobby, Organised
from bot.core.refusals import Reason, RefusedError
from bot.core.snapshots import Match, Snapshot
from bot.core.transaction import PlayerTransaction
from bot.features.casual.chat import start_or_ask
from bot.features.duels.actions import challenges, duels
from bot.features.duels.records import OfferRematch, TellOutcome, load_rivalry
from bot.features.duels.text import challenge_text, match_lines
from bot.wording.languages import N_, _
from bot.wording.names import seed_text
from bot.wording.quoting import plain
from bot.wording.scores import uncounted_text

_EXAMPLE = "/challenge duel spider 2"
_OPTIONS = (
    Option("deal", N_("A duel starts both of you level, on a fresh deal"), choices=choices("duel")),
    *GAME_OPTIONS[:3],
    Option("show", N_("Your duels that nobody has taken up"), choices=choices("waiting")),
)
_MOST_LISTED = 5


async def _challenge(context: Context) -> Reply:
    match context.text.casefold().split():
        case ["rematch", rivalry_id]:
            again = duels.DuelAgain(id_in(rivalry_id, "/challenge"))
            return await context.act_slowly(again, _show_rematch)
        case ["waiting"] | ["withdraw"]:
            return await _list_waiting(context)
        case ["waiting", *others]:
            raise unknown_words(" ".join(others), "/challenge waiting")
        case ["invite", duel_id]:
            return await _invite_again(context, id_in(duel_id, "/challenge waiting"))
        case ["withdraw", *words]:
            await context.act(duels.WithdrawDuel(id_in(" ".join(words), "/challenge withdraw")))
            return Reply(_("The duel is withdrawn."))
    if context.text or await context.active_game() is None:
        return await _start_duel(context)
    if (game := await context.look()).waits_for_rival:
        return await _invite_again(context, game.id)
    return _challenge_message(context, await context.act(challenges.MakeChallenge()))


def _challenge_message(context: Context, made: challenges.Challenged) -> Reply:
    """Write the message to pass on. It has the seed only if an answer cannot count anyway."""
    game, view = made.game, made.view
    lines = [f"{plain(context.user.name)}: {challenge_text(game)}"]
    buttons: Keyboard = ()
    if made.payload:
        lines.append(f"/start {made.payload}")
        label, platform = _("Play this deal"), context.chat.platform
        buttons = ((start_button(context.services, platform, label, made.payload),),)
    if not made.is_fair:
        seed = seed_text(game.seed or "")
        lines.append(f"/new {view.variant.key} {view.suits} {game.scoring} {seed}")
    cost = uncounted_text(game) if made.stopped_counting else ""
    return Reply("\n".join(lines), buttons=buttons, notice=cost)


async def _list_waiting(context: Context) -> Reply:
    waiting = (await context.act(duels.ListWaitingDuels()))[:_MOST_LISTED]
    if not waiting:
        raise RefusedError(Reason.NO_DUEL_WAITING)
    lines, buttons = [_("Your duels that nobody has taken up")], []
    for number, duel in enumerate(waiting, 1):
        lines.append(f"{number}) {context.wording.contest_title(duel)}")
        buttons.append(_waiting_buttons(context, duel.id, f"{number}) "))
    return Reply("\n".join(lines), buttons=tuple(buttons), private=True)


def _waiting_buttons(viewer: Viewer, duel_id: str, prefix: str = "") -> tuple[Button, ...]:
    return (
        viewer.button(prefix + _("Invitation"), "challenge", f"invite {duel_id}"),
        viewer.button(prefix + _("Withdraw"), "challenge", f"withdraw {duel_id}"),
    )


async def _invite_again(context: Context, duel_id: str) -> Reply:
    context.is_secret = False
    for duel in await context.act(duels.ListWaitingDuels()):
        if duel.id == duel_id:
            return await _invite(context, Organised(duel))
    raise RefusedError(Reason.NO_DUEL_WAITING)


async def _start_duel(context: Context) -> Reply:
    choice = read_choice(context.text, _EXAMPLE)
    if choice.seed:
        raise DeclinedError(_("A duel's seed is secret; try {example}.").format(example=_EXAMPLE))
    for word in choice.rest:
        if word != "duel":
            raise unknown_word(word, choice, _EXAMPLE)
    context.is_secret = False
    start = duels.StartDuel(choice.variant, choice.suits, choice.scoring)
    return await context.act_slowly(start, _invite)


async def _invite(context: Context, organised: Organised) -> Reply:
    """Write the invitation for the friend, since it is passed on or posted in a group."""
    duel, platform = organised.contest, context.chat.platform
    payload = duels.DUEL_PREFIX + duel.id
    text = _("{name} offers a duel on a sealed deal: one attempt each, and no hints.")
    offer = f"⚔️ {text.format(name=plain(context.user.name))}\n{context.wording.contest_title(duel)}"
    buttons = (
        start_button(context.services, platform, _("Play this deal"), payload),
        *share_buttons(context.services, platform, _("Challenge a friend"), payload, offer),
    )
    return Reply(f"{offer}\n/start {payload}", buttons=(buttons,))


async def _show_rematch(context: Context, outcome: Entered | InLobby) -> Reply:
    return replace(await show_entry(context, outcome), placement=Placement.NEW)


async def _accept_duel(context: Context, join: Join) -> Reply:
    try:
        return await show_entry(context, await context.act(join))
    except RefusedError as refused:
        if refused.refusal.reason is not Reason.NO_TOURNAMENT:
            raise
    raise DeclinedError(_("That duel is over."), ((_duel_button(context),),))


def _amend_board(viewer: Viewer, game: Snapshot, draft: BoardDraft) -> None:
    if not game.is_over:
        return
    if game.is_casual or (game.is_aside and not game.side):
        draft.onward.append(_challenge_button(viewer, game))
    if game.waits_for_rival:
        draft.extras += _waiting_buttons(viewer, game.id)
    elif game.match and game.match.lead is not None:
        draft.extras.append(_rematch_button(game.match))
    elif game.is_casual and not game.is_aside:
        draft.extras.append(_duel_button(viewer))


def _challenge_button(viewer: Viewer, game: Snapshot) -> Button:
    """Make a link where the platform has them, or else a button that asks for a line to pass on."""
    messenger = viewer.services.messengers.get(viewer.chat.platform)
    payload = challenges.ready_payload(game)
    url = messenger.share_link(payload, challenge_text(game)) if messenger and payload else ""
    label = _("Challenge a friend")
    return Button(label, "challenge", owner=viewer.user.id, stamp=game.ref.stamp, url=url)


def _rematch_button(match: Match) -> Button:
    return Button(_("Rematch"), "challenge", f"rematch {match.rivalry_id}", style=Style.PRIMARY)


def _duel_button(viewer: Viewer) -> Button:
    return viewer.button(_("Duel on a fresh deal"), "challenge", "duel")


async def _tell_outcome(services: ChatServices, job: TellOutcome) -> float | None:
    async def compose(tx: PlayerTransaction, _viewer: Viewer) -> Reply | None:
        rivalry = await load_rivalry(tx.services, job.rivalry_id)
        bout = rivalry.bout(job.bout_id) if rivalry else None
        if rivalry is None or bout is None:
            return None
        match = rivalry.match_for(job.user_key, bout)
        text = "\n".join(match_lines(match))
        return Reply(text, buttons=((_rematch_button(match),),), quiet=not bout.is_news)

    return await tell_player(services, job.user_key, compose)


async def _offer_rematch(services: ChatServices, job: OfferRematch) -> float | None:
    async def compose(tx: PlayerTransaction, viewer: Viewer) -> Reply | None:
        duel = await read_contest(tx.services, job.contest_id)
        rival = await duels.rival_waiting_in(tx, job.contest_id)
        if duel is None or rival is None:
            return None
        text = _("{name} wants a rematch.").format(name=plain(rival))
        accept = Button(_("Accept"), "join", duel.id, style=Style.PRIMARY)
        return Reply(f"⚔️ {text}\n{viewer.wording.contest_title(duel)}", buttons=((accept,),))

    return await tell_player(services, job.user_key, compose)


_COMMAND = Command("challenge", N_("Challenge a friend"), _challenge, options=_OPTIONS, place=220)
CHAT = ChatFeature(
    commands=(_COMMAND,),
    jobs={TellOutcome: _tell_outcome, OfferRematch: _offer_rematch},
    links={challenges.CHALLENGE_PREFIX: start_or_ask, duels.DUEL_PREFIX: _accept_duel},
    on_board=(_amend_board,),
)
