"""The helpers that commands shared when they worked on saved games themselves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from bot.chat import boards, challenges, keyboards, playing, starting
from bot.chat.buttons import Button, Keyboard, Style
from bot.chat.context import Context, FollowUp
from bot.chat.entering import show_entry
from bot.chat.messenger import Messenger
from bot.chat.refusals import DeclinedError
from bot.chat.replays import animation_task
from bot.chat.replies import Board, Reply
from bot.contests.contest import Contest
from bot.contests.groups import Group
from bot.old_names.context import loaded, or_declined
from bot.play import Reason, Refusal, Snapshot, access, hints, joining
from bot.players.games import SavedGame
from bot.players.player import Look
from bot.wording.languages import _
from bot.wording.reasons import refusal_text
from engine.game import Game
from engine.moves import Action
from engine.notation import Instruction
from engine.view import View

Order: TypeAlias = Instruction | Action


def _snapshot(context: Context, saved: SavedGame, view: View | None = None) -> Snapshot:
    snapshot = loaded(context, saved).snapshot()
    return replace(snapshot, view=view) if view else snapshot


async def this_group(context: Context) -> Group:
    return await or_declined(context, access.require_group(context.seat, context.origin))


async def speak_my_language(context: Context, group: Group) -> Group:
    return await access.adopt_language(context.seat, context.origin, group)


async def is_admin(context: Context) -> bool:
    return await access.is_admin(context.seat, context.origin)


async def require_admin(context: Context) -> None:
    if not await is_admin(context):
        raise DeclinedError(refusal_text(Refusal(Reason.NOT_ADMIN)))


async def present(context: Context) -> tuple[Group, Contest]:
    return await or_declined(context, access.require_tournament(context.seat, context.origin))


async def managed(context: Context) -> Contest:
    return await or_declined(context, access.require_organiser(context.seat, context.origin))


def busy() -> DeclinedError:
    return DeclinedError(refusal_text(Refusal(Reason.GROUP_BUSY)))


async def take_part(context: Context, contest: Contest) -> Reply:
    outcome = await or_declined(context, joining.take_part(context.seat, context.origin, contest))
    return await show_entry(context, outcome)


def show(
    context: Context,
    saved: SavedGame,
    news: str = "",
    *,
    hint: Action | None = None,
    offer: Button | None = None,
    footer: Keyboard = (),
    undo: int = 1,
    skippable: bool = True,
    as_text: bool = False,
) -> Reply:
    return boards.board_reply(
        context,
        _snapshot(context, saved),
        news,
        hint=hint,
        offer=offer,
        footer=footer,
        undo=undo,
        skippable=skippable,
        as_text=as_text,
    )


def picture_of(context: Context, view: View, hint: Action | None = None) -> Board:
    return boards.board_picture(context, view, hint)


def action_button(
    context: Context, saved: SavedGame, view: View, action: Action, style: Style = Style.PLAIN
) -> Button:
    return keyboards.move_button(context, _snapshot(context, saved, view), action, style)


def controls(
    context: Context, saved: SavedGame, view: View, hint: Action | None = None, undo: int = 1
) -> tuple[Button, ...]:
    return keyboards.control_row(context, _snapshot(context, saved, view), hint, undo)


def move_rows(
    context: Context, saved: SavedGame, view: View, hint: Action | None, room: int
) -> Keyboard:
    return keyboards.offered_rows(context, _snapshot(context, saved, view), hint, room)


def picker(context: Context, saved: SavedGame, view: View, picked: list[int]) -> Keyboard:
    return keyboards.picking_rows(context, _snapshot(context, saved, view), picked)


def challenge_button(context: Context, saved: SavedGame) -> Button:
    return challenges.share_button(context, _snapshot(context, saved))


def words_of(payload: str) -> str:
    deal = challenges.read_payload(payload)
    if deal is None or deal.variant is None:
        raise DeclinedError(_("That link is damaged; ask for it again, or start with /new."))
    return f"{deal.variant.key} {deal.suits} {deal.scoring} «{deal.seed}»"


async def start_game(context: Context, text: str) -> Reply:
    action, with_chooser = starting.read_new_game(text)
    started = starting.start_or_ask(context, replace(action, drop=True), with_chooser=with_chooser)
    return await or_declined(context, started)


async def play_chain(context: Context, saved: SavedGame, chain: Sequence[Order]) -> Reply:
    context.seat.loaded[saved.id] = loaded(context, saved)
    return await or_declined(context, playing.play_typed(context, chain))


async def show_hint(context: Context, saved: SavedGame, news: str) -> Reply:
    await context.seat.save(loaded(context, saved))
    return await or_declined(context, playing.ask_for_hint(context, news))


def offer_finish(context: Context, saved: SavedGame) -> None:
    if not saved.view().is_open:
        saved.finishable = False
    elif search := hints.finish_search(context.seat, loaded(context, saved)):
        context.follow_up = FollowUp(search, playing.offer_finish)


def replay_task(game: Game, look: Look, host: Messenger) -> partial[bytes]:
    return animation_task(game, look, host.shape)
