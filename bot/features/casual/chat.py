"""/new, /restart, /resign and /resume. Other features start casual games here too."""

import contextlib
import math
from dataclasses import replace
from functools import partial

from bot.chat.boards import BoardDraft, board_reply
from bot.chat.buttons import MAX_PER_ROW, Button, Keyboard, Style, rows
from bot.chat.command import YES, Command, Option, choices
from bot.chat.context import Context
from bot.chat.entering import left_the_lobby, resignation_question
from bot.chat.feature import ChatFeature
from bot.chat.game_words import GAME_OPTIONS, read_choice, unknown_word
from bot.chat.keyboards import GAME, PICK
from bot.chat.refusals import contradiction
from bot.chat.replies import Placement, Reply
from bot.chat.requests import Request
from bot.chat.viewer import Viewer
from bot.core.actions import Leave
from bot.core.keeping import open_game
from bot.core.outcomes import PastDeal, Started
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.snapshots import Permit, Snapshot
from bot.features.casual.actions import DEAL_PREFIX, NewGame, Resign, Restart, Resume, replay_of
from bot.players.player import Player
from bot.wording.languages import N_, _
from bot.wording.moves import first_move_text
from bot.wording.names import grade_name, suits_name
from bot.wording.vocabulary import in_english
from engine.coaching import Grade
from engine.variants import SUIT_COUNTS, VARIANTS, Variant

_RANDOM = "random"
_AGAIN = "again"
_CHOOSE = "choose"
_AGAINST = "against_"
_EXAMPLE = "/new spider 2"
_VARIANT_ROWS = 2
_RESTART = "restart "
"""Begins a waiting question that is about a restart. The game's id follows."""
_DEAL = Option(
    "deal",
    N_("How hard; a random deal may be unwinnable"),
    choices=choices(*map(str, Grade), _RANDOM),
)


async def _new(context: Context) -> Reply:
    text, asked = context.text, context.player.asked
    if context.request.tap and text == YES and asked is None:
        text = ""  # The question has lapsed, so ask it again.
    elif context.is_confirmed and asked and asked.startswith(_RESTART):
        game = await open_game(context.tx, asked.removeprefix(_RESTART))
        if game is None:
            raise RefusedError(Reason.NO_GAME)
        await context.activate(game.saved.id)
        return await start_or_ask(context, Restart(drop=True))
    elif context.is_confirmed:
        text = f"{asked or ''} {YES}"
    action, with_chooser = _read_new_game(text)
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
    if game.contest and not context.is_confirmed:
        return resignation_question(context, game)
    return board_reply(context, (await context.act(Resign())).game)


async def _resume(context: Context) -> Reply:
    return board_reply(context, (await context.act(Resume())).game)


def _read_answer(request: Request, player: Player) -> Request | None:
    """Read a bare yes or no, if they have been asked whether to put their game aside."""
    if player.asked is None:
        return None
    word = in_english(request.text).casefold().rstrip(".")
    if word in (YES, "y"):
        return replace(request, command="new", text=YES)
    return replace(request, command="board", text="") if word in ("no", "n") else None


def _amend_board(viewer: Viewer, game: Snapshot, draft: BoardDraft) -> None:
    if game.is_aside:
        return
    if game.is_casual and game.is_over:
        draft.onward.append(viewer.game_button(game, _("Play again"), "new", _AGAIN, Style.PRIMARY))
    elif game.is_casual and not (game.revision or game.match or draft.offer):
        draft.offer = viewer.game_button(game, _("Another game…"), PICK, GAME)


def _read_new_game(text: str) -> tuple[NewGame, bool]:
    """What the words of /new ask for, and whether its board should carry the chooser."""
    choice = read_choice(text, _EXAMPLE)
    grades = [Grade(word) for word in dict.fromkeys(choice.rest) if word in list(Grade)]
    if len(grades) > 1 or (grades and (choice.seed or _RANDOM in choice.rest)):
        raise contradiction(grades[-1], f"/new {grades[-1]}")
    for word in choice.rest:
        if word not in (YES, _RANDOM, _AGAIN, _CHOOSE, *grades) and not word.startswith(_AGAINST):
            raise unknown_word(word, choice, _EXAMPLE)
    challenges = [word.removeprefix(_AGAINST) for word in choice.rest if word.startswith(_AGAINST)]
    if challenges and (grades or _RANDOM in choice.rest or challenges[1:]):
        raise contradiction(_AGAINST + challenges[-1], _EXAMPLE)
    action = NewGame(
        variant=choice.variant,
        suits=choice.suits,
        scoring=choice.scoring,
        seed=choice.seed,
        proven=_RANDOM not in choice.rest,
        drop=YES in choice.rest,
        grade=grades[0] if grades else None,
        challenge="".join(challenges),
    )
    return action, _CHOOSE in choice.rest


def _write_new_game(action: NewGame, *, with_chooser: bool = False) -> str:
    """Write the words that `_read_new_game` reads. They are stored while a question waits."""
    words = [
        action.variant and action.variant.key,
        action.suits,
        action.scoring,
        action.grade,
        action.seed and f"«{action.seed}»",
        "" if action.proven else _RANDOM,
        action.challenge and _AGAINST + action.challenge,
        _CHOOSE if with_chooser else _AGAIN,
    ]
    return " ".join(str(word) for word in words if word)


async def start_or_ask(
    context: Context, action: NewGame | Restart, *, with_chooser: bool = False
) -> Reply:
    """Start the game and show it, or ask first if something would be lost by that."""
    # A finished game's board stays in the chat, with its score.
    before = await context.tx.summarise_if_readable(context.player.active_game)
    placement = Placement.NEW if before and before.is_over else Placement.IN_PLACE
    show = partial(_show_new_game, placement, with_chooser)
    try:
        if isinstance(action, Restart):
            return await show(context, await context.act(action))
        return await context.act_slowly(action, show)
    except RefusedError as refused:
        if refused.refusal.reason is not Reason.WOULD_DROP_GAME:
            raise
        if isinstance(action, Restart):
            context.player.asked = _RESTART + context.player.active_game
        else:
            context.player.asked = _write_new_game(action, with_chooser=with_chooser)
        return _drop_question(context, refused.refusal)


async def _show_new_game(
    placement: Placement, with_chooser: bool, context: Context, started: Started
) -> Reply:
    await context.activate(started.game.id)
    context.player.asked = None
    footer = chooser(context, started.game) if with_chooser else ()
    reply = board_reply(context, started.game, _news(started), footer=footer)
    return replace(reply, placement=placement)


async def start_past_deal(context: Context, deal: PastDeal) -> Reply:
    reply = await start_or_ask(context, replay_of(deal))
    return replace(reply, placement=Placement.NEW, private=True)


def _drop_question(context: Context, refusal: Refusal) -> Reply:
    label = _("Start a new game")
    if refusal.game is None:  # A later version saved it, so this one cannot play on.
        answers = [context.button(label, "new", YES, style=Style.DANGER)]
    else:
        answers = [
            context.game_button(refusal.game, label, "new", YES, Style.DANGER),
            context.button(_("Keep playing"), "board"),
        ]
    question = context.question(context.wording.refusal(refusal), "/new yes")
    return Reply(question, buttons=(tuple(answers),))


def _news(started: Started) -> str:
    if started.is_restart:
        news = _("Same deal, from the start.")
        can_retrace = Permit.REDO in started.allowed
        return f"{news} " + _("/redo retraces your moves.") if can_retrace else news
    sentences = [
        f"{grade_name(started.grade)}." if started.grade else "",
        _("This deal is proven winnable.") if started.is_proven else "",
        first_move_text(started.view),
        _("Your unfinished game waits in /history.") if started.left_unfinished else "",
    ]
    return " ".join(filter(None, sentences))


def chooser(context: Context, game: Snapshot) -> Keyboard:
    """Make the buttons that swap a new game for another variant or number of suits."""

    def button(label: str, word: str, is_chosen: bool) -> Button:
        marked = f"✓ {label}" if is_chosen else label
        return context.game_button(game, marked, "new", f"{word} {_CHOOSE}")

    view = game.view
    suits = [button(suits_name(count), str(count), count == view.suits) for count in SUIT_COUNTS]
    variants = [
        button(variant.short_name, variant.key, variant == view.variant)
        for variant in _variants_to_offer(view.variant)
    ]
    return tuple(suits), *rows(variants, math.ceil(len(variants) / _VARIANT_ROWS))


def _variants_to_offer(chosen: Variant) -> list[Variant]:
    """List the chooser's variants. If some do not fit, it starts at the chosen one."""
    variants = list(VARIANTS.values())
    room = _VARIANT_ROWS * MAX_PER_ROW
    if len(variants) <= room:
        return variants
    first = variants.index(chosen)
    return (variants[first:] + variants[:first])[:room]


_COMMANDS = (
    Command(
        "new",
        N_("Start a game"),
        _new,
        "spider 2",
        (*GAME_OPTIONS, _DEAL),
        place=10,
        is_main=True,
        keeps_question=True,
    ),
    Command("restart", N_("Play the same deal from the start"), _restart, place=102, words=()),
    Command("resign", N_("Give up this game"), _resign, place=104, words=(YES,)),
    Command("resume", "", _resume, words=()),
)
CHAT = ChatFeature(
    commands=_COMMANDS,
    links={DEAL_PREFIX: start_or_ask},
    on_bare_text=(_read_answer,),
    on_board=(_amend_board,),
)
