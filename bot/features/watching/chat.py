"""/watch: choosing a game, its live board in private, and a player's say over their own."""

import asyncio
import contextlib
from dataclasses import replace

from bot.chat.boards import BoardDraft, board_picture
from bot.chat.buttons import Button, Style, rows
from bot.chat.command import YES, Command, Option, choices
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.links import link_or_command
from bot.chat.messenger import MessengerError
from bot.chat.refusals import unknown_words
from bot.chat.replies import Placement, Reply
from bot.chat.services import ChatServices
from bot.chat.viewer import Viewer, viewer_of
from bot.core.links import TableTarget
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.snapshots import Snapshot
from bot.core.transaction import PlayerTransaction
from bot.features.watching import actions
from bot.features.watching.actions import ChangeAudience, Watch
from bot.features.watching.records import UpdateWatchers
from bot.features.watching.text import audience_text, ending_text, watching_title
from bot.players.identity import Owner, User
from bot.players.keys import CASUAL, WATCHED
from bot.players.live_boards import LiveBoards, LiveGame
from bot.support.ids import is_id
from bot.wording.languages import N_, _
from bot.wording.quoting import plain

_UPDATE_SECONDS = 2
_BOARDS_AT_ONCE = 4
"""Drawing and sending more at once would hold up other players' moves."""
_MOST_LISTED = 8


async def _watch(context: Context) -> Reply:
    match context.text.casefold().split():
        case []:
            return await _list(context)
        case ["link" | "close" as word]:
            return await _own_audience(context, is_open=word == "link")
        case ["who"]:
            return await _own_audience(context, is_open=None)
        case ["stop"]:
            await context.act(actions.StopWatching())
            return Reply(
                _("You have stopped watching."), private=True, placement=Placement.IN_PLACE
            )
        case ["on"]:
            return await _begin(context, Watch(context.origin))
        case [wanted, *rest] if is_id(wanted) and len(wanted) == 12 and rest in ([], [YES]):
            if wanted == actions.watchable_id(context.user.key, context.player.casual):
                return await _own_audience(context, is_open=None)
            return await _begin(context, Watch(context.origin, wanted, is_sure=bool(rest)))
    raise unknown_words(context.text, "/watch")


async def _list(context: Context) -> Reply:
    games = (await context.act(actions.ListWatchable(context.origin)))[:_MOST_LISTED]
    buttons = [
        context.button(
            f"{'🏆' if game.is_ranked else '👁'} {number}) {plain(game.name)}", "watch", game.id
        )
        for number, game in enumerate(games, 1)
    ]
    nothing = _(
        "There is nothing to watch now. You can watch a game that is shown in your group, and your "
        "rivals in a contest once your own attempt is over."
    )
    own = [context.button(_("Who watches me?"), "watch", "who")] if context.player.casual else []
    text = _("Whose game?") if games else nothing
    return Reply(text, buttons=(*rows(buttons, 2), *rows(own)), private=True)


async def _own_audience(context: Context, *, is_open: bool | None) -> Reply:
    audience = await context.act(ChangeAudience(is_open))
    lines, buttons = [audience_text(audience)], []
    if audience.payload:
        link = link_or_command(context.services, context.chat.platform, audience.payload)
        lines.append(_("Anyone with this can watch it: {link}").format(link=link))
    else:
        buttons.append(context.button(_("Get a link"), "watch", "link"))
    if audience.is_open:
        buttons.append(context.button(_("Stop the watching"), "watch", "close", style=Style.DANGER))
    placement = Placement.NEW if is_open is None else Placement.IN_PLACE
    return Reply("\n".join(lines), buttons=rows(buttons), private=True, placement=placement)


async def _begin(context: Context, action: Watch) -> Reply:
    try:
        watching = await context.act(action)
    except RefusedError as refused:
        if refused.refusal.reason is not Reason.WOULD_END_ATTEMPT:
            raise
        go_on = context.button(_("Watch"), "watch", f"{action.id} {YES}", style=Style.DANGER)
        return Reply(context.wording.refusal(refused.refusal), buttons=((go_on,),), private=True)

    async def look() -> Snapshot | Refusal:  # Only once a resignation has been saved as final.
        return await context.services.play.look(context.user, watching.ref.id, watching.ref.owner)

    async def show(context: Context, game: Snapshot | Refusal) -> Reply:
        if isinstance(game, Refusal):
            raise RefusedError(Reason.CANNOT_WATCH)
        await actions.follow_in_chat(context.services.core, context.user.key, game.ref, _mark(game))
        return _board(context, watching.name, game)

    return context.run_later(look, show)


def _board(viewer: Viewer, name: str, game: Snapshot) -> Reply:
    lines = ["👁 " + watching_title(name, viewer.wording.describe(game).title)]
    buttons = [viewer.button(_("Stop watching"), "watch", "stop")]
    launcher = viewer.services.launchers.get(viewer.chat.platform)
    target = TableTarget(is_watching=True)
    if game.is_over:
        lines.append(ending_text(name, game))
    elif launcher and (table := launcher.button(viewer.user.private_chat, target, viewer.user.id)):
        buttons.append(replace(table, label=_("Watch on the table")))
    role = LiveGame(WATCHED, is_skippable=True)
    reply = Reply(
        "\n".join(lines),
        board_picture(viewer, game.view),
        () if game.is_over else (tuple(buttons),),
    )
    reply = replace(reply, private=True, quiet=True, role=role)
    return reply.in_words() if viewer.player.text_board else reply


def _mark(game: Snapshot) -> str:
    return f"{game.revision} {game.is_over}"


async def _update_watchers(services: ChatServices, job: UpdateWatchers) -> float | None:
    """Redraw each board that is behind. Returns when to look again, while anyone is watching."""
    audience = await actions.read_audience(services.core, job.player_key, job.game_id)
    here = {
        key: watcher
        for key, watcher in audience.watchers.items()
        if watcher.shown and job.is_for(key)
    }
    present = [key for key in here if services.now < here[key].until]
    game: Snapshot | Refusal = Refusal(Reason.NO_GAME)
    if present:  # Every watcher sees the same.
        game = await services.play.look(
            User.from_key(present[0]), job.game_id, Owner(job.player_key)
        )
    if isinstance(game, Refusal) and game.reason is not Reason.NO_GAME:
        return services.now + _UPDATE_SECONDS
    shown, places = {}, asyncio.Semaphore(_BOARDS_AT_ONCE)

    async def update(key: str) -> None:
        seen = game if isinstance(game, Snapshot) and key in present else None
        if seen is None or here[key].shown != _mark(seen):
            async with places:
                await _redraw(services, key, audience.name, seen)
            shown[key] = _mark(seen) if seen and not seen.is_over else ""

    await asyncio.gather(*map(update, here))
    await actions.note_shown(services.core, job.player_key, job.game_id, shown)
    is_followed = any(shown.get(key, True) for key in here)
    return services.now + _UPDATE_SECONDS if is_followed else None


async def _redraw(services: ChatServices, key: str, name: str, game: Snapshot | None) -> None:
    """Show a watcher the game or, with none, that their board is no longer live."""
    user = User.from_key(key)

    async def draw(tx: PlayerTransaction) -> Reply:
        viewer = viewer_of(tx, user.private_chat, services)
        if game:
            return _board(viewer, name, game)
        go_on = viewer.button(_("Keep watching"), "watch", "on")
        text = _("This board is no longer live.")
        return Reply(text, buttons=((go_on,),), quiet=True, role=LiveGame(WATCHED))

    with contextlib.suppress(MessengerError, RefusedError):
        reply = await services.runner.read(user, draw)
        editor = services.editors.get(user.platform)
        # Telegram cannot take the picture out of a message, so there a new one replaces it.
        if editor is None or (game is None and user.platform == "telegram"):
            await services.messengers[user.platform].post(user.private_chat, reply)
        elif board := await LiveBoards(services.core.store).find(key, WATCHED):
            await editor.redraw(key, board, reply)


def _amend_board(viewer: Viewer, game: Snapshot, draft: BoardDraft) -> None:
    if viewer.chat.is_group and game.board_name == CASUAL and not game.is_over:
        draft.beside.append(
            Button(_("Watch"), "watch", actions.watchable_id(viewer.user.key, game.id))
        )
    elif game.is_over and game.is_secret and game.contest:
        draft.extras.append(viewer.button(_("Watch"), "watch"))


async def _note_public_board(context: Context, shown: LiveGame) -> None:
    if shown.name == CASUAL:
        await actions.note_posted(context.tx, context.origin)


_OWN = Option(
    "mine",
    N_("Your own game: who watches, a link, or close it"),
    choices=choices("who", "link", "close"),
)

CHAT = ChatFeature(
    commands=(
        Command(
            "watch",
            N_("Watch a friend's game, live"),
            _watch,
            options=(_OWN,),
            place=225,
            takes_names=True,
        ),
    ),
    jobs={UpdateWatchers: _update_watchers},
    links={actions.WATCH_PREFIX: _begin},
    on_board=(_amend_board,),
    on_public_board=(_note_public_board,),
)
