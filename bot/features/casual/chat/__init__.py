"""/new, /restart, /resign, /resume and /games."""

import contextlib
import math
from dataclasses import replace

from bot.chat.boards import BoardDraft, board_reply
from bot.chat.buttons import MAX_ROWS, Style, rows
from bot.chat.command import YES, Command, Option, choices
from bot.chat.context import Context
from bot.chat.entering import left_the_lobby, resignation_question
from bot.chat.feature import ChatFeature
from bot.chat.game_words import GAME_OPTIONS
from bot.chat.keyboards import GAME, PICK
from bot.chat.replies import Reply
from bot.chat.requests import Request
from bot.chat.viewer import Viewer
from bot.core.actions import Leave
from bot.core.refusals import Reason, RefusedError
from bot.core.snapshots import Permit, Snapshot
from bot.features.casual.actions import DEAL_PREFIX, Resign, Restart, Resume
from bot.features.casual.chat.starting import AGAIN, RANDOM, read_new_game, start_or_ask
from bot.players.player import Player
from bot.wording.languages import N_, _
from bot.wording.moves import progress_of
from bot.wording.names import game_title
from bot.wording.vocabulary import in_english
from engine.coaching import Grade

_DEAL = Option(
    "deal",
    N_("How hard; a random deal may be unwinnable"),
    choices=choices(*map(str, Grade), RANDOM),
)
_NUMBER = Option("number", N_("Which game"))


async def _new(context: Context) -> Reply:
    text = context.text
    asked = context.player.asked
    if context.request.tap and text == YES and asked is None:
        text = ""  # The question has lapsed, so ask it again.
    elif context.is_confirmed:
        text = f"{asked or ''} {YES}"
    action, with_chooser = read_new_game(text)
    return await start_or_ask(context, action, with_chooser=with_chooser)


async def _restart(context: Context) -> Reply:
    return await start_or_ask(context, Restart())


async def _resign(context: Context) -> Reply:
    """Resign the active game. Typed while waiting for a race, it leaves that race instead."""
    if context.player.lobby and not context.request.tap:
        with contextlib.suppress(RefusedError):
            await context.act(Leave(context.origin))
            return left_the_lobby()
    game = await context.look(Permit.MOVE)
    context.note_ignored("" if context.is_confirmed else context.text)
    if game.contest and not context.is_confirmed:
        return resignation_question(context, game)
    return board_reply(context, (await context.act(Resign())).game)


async def _resume(context: Context) -> Reply:
    return board_reply(context, (await context.act(Resume())).game)


async def _games(context: Context) -> Reply:
    player = context.player
    ids = player.game_ids
    if not ids:
        raise RefusedError(Reason.NO_GAME)
    if context.text in ids:
        return await _switch(context, context.text)
    if context.text.isdecimal() and 0 < int(context.text) <= len(ids):
        return await _switch(context, ids[int(context.text) - 1])

    context.note_ignored(context.text)
    lines = [_("Your games; /games 1 switches to the first:")]
    buttons = []
    for game in await context.tx.look_at_all():
        label = f"{ids.index(game.id) + 1}) {context.wording.describe(game).kind}"
        title = game_title(game.view.variant, game.view.suits)
        mark = " ◀" if game.id == player.active_game else ""
        lines.append(f"{label} · {title} · {progress_of(game)}{mark}")
        buttons.append(context.button(label, "games", game.id))
    width = max(2, math.ceil(len(buttons) / MAX_ROWS))
    return Reply("\n".join(lines), buttons=rows(buttons, width))


async def _switch(context: Context, game_id: str) -> Reply:
    await context.activate(game_id)
    return board_reply(context, await context.look())


def _read_answer(request: Request, player: Player) -> Request | None:
    """Read a bare yes or no, if "Drop your game?" has been asked."""
    if player.asked is None:
        return None
    word = in_english(request.text).casefold().rstrip(".")
    if word in (YES, "y"):
        return replace(request, command="new", text=YES)
    return replace(request, command="board", text="") if word in ("no", "n") else None


def _amend_board(viewer: Viewer, game: Snapshot, draft: BoardDraft) -> None:
    if game.is_casual and game.is_over:
        draft.onward.append(viewer.game_button(game, _("Play again"), "new", AGAIN, Style.PRIMARY))
    elif game.is_casual and not (game.revision or game.match or draft.offer):
        draft.offer = viewer.game_button(game, _("Another game…"), PICK, GAME)


CHAT = ChatFeature(
    commands=(
        Command(
            "new",
            N_("Start a game"),
            _new,
            "spider 2",
            (*GAME_OPTIONS, _DEAL),
            place=10,
            keeps_question=True,
        ),
        Command(
            "restart",
            N_("Play the same deal from the start"),
            _restart,
            place=150,
            takes_words=False,
        ),
        Command("resign", N_("Give up this game"), _resign, place=160),
        Command(
            "games",
            N_("Switch between your games"),
            _games,
            options=(_NUMBER,),
            place=270,
            takes_names=True,
        ),
        Command("resume", "", _resume, takes_words=False),
    ),
    links={DEAL_PREFIX: start_or_ask},
    on_bare_text=(_read_answer,),
    on_board=(_amend_board,),
)
