"""Saying no: to words that make no sense, and to what the play layer refuses."""

from dataclasses import replace

from bot.chat import keyboards
from bot.chat.buttons import Keyboard, rows
from bot.chat.replies import Placement, Reply
from bot.chat.standings import join_button
from bot.chat.viewer import Viewer
from bot.contests.contest import load_contest
from bot.contests.groups import load_group
from bot.play import Reason, Refusal
from bot.wording.languages import _
from bot.wording.reasons import refusal_text
from engine.errors import GapsError, HowManyError
from engine.moves import Move


class DeclinedError(Exception):
    """Stop with this answer. Whatever the command had changed is dropped."""

    def __init__(self, text: str, buttons: Keyboard = ()) -> None:
        super().__init__(text)
        self.reply = _saying_no(text, buttons)


def anonymous_refusal() -> DeclinedError:
    text = _("I can't tell who you are while you post anonymously. Write to me in private.")
    return DeclinedError(text)


async def refusal_reply(viewer: Viewer, refusal: Refusal) -> Reply:
    reply = _saying_no(refusal_text(refusal), await _ways_forward(viewer, refusal))
    is_pointer = refusal.reason is Reason.UNREACHABLE
    return replace(reply, placement=Placement.POINTER) if is_pointer else reply


def _saying_no(text: str, buttons: Keyboard) -> Reply:
    return Reply(text, buttons=buttons) if buttons else Reply(notice=text)


async def _ways_forward(viewer: Viewer, refusal: Refusal) -> Keyboard:
    game, error = refusal.game, refusal.error
    if refusal.reason is Reason.GAME_OVER and game and game.side:
        return keyboards.after_side_game_row(viewer, game.side)
    if refusal.reason in (Reason.NO_GAME, Reason.GAME_OVER):
        return keyboards.new_game_row(viewer)
    if refusal.reason is Reason.ATTEMPT_OVER and game:
        return keyboards.after_contest_row(viewer, game.id)
    if refusal.reason is Reason.UNREACHABLE:
        return await _way_to_private_chat(viewer, refusal)
    if isinstance(error, GapsError) and game:
        return ((keyboards.fill_button(viewer, game),),)
    if isinstance(error, HowManyError) and game:
        moves = [Move(error.source, error.target, count) for count in range(1, error.most + 1)]
        return rows([keyboards.move_button(viewer, game, move) for move in moves])
    return ()


async def _way_to_private_chat(viewer: Viewer, refusal: Refusal) -> Keyboard:
    store = viewer.services.store
    contest = await load_contest(store, refusal.contest_id)
    group = await load_group(store, refusal.group_key)
    return ((join_button(viewer.services, contest, group),),) if contest else ()
