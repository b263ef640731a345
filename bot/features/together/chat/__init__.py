"""/together: starting the group's shared game, and every move and button at its table."""

import contextlib
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from bot.chat.buttons import MAX_PER_ROW, MAX_ROWS, PER_ROW, Keyboard, Style, rows
from bot.chat.command import Command, Option, choices
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.game_words import GAME_OPTIONS, read_choice, unknown_word
from bot.chat.keyboards import every_move
from bot.chat.manners import can_hide_answers
from bot.chat.playing import steps_of
from bot.chat.refusals import DeclinedError, moves_to_offer, unknown_words
from bot.chat.replies import Placement, Reply
from bot.core.actions import (
    Action,
    FillAndDeal,
    Finish,
    Hint,
    MakeMoves,
    Origin,
    Redo,
    SlowAction,
    Undo,
)
from bot.core.outcomes import Finished, Hinted, Outcome, Played
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.snapshots import GameRef, Snapshot
from bot.features.analysis.actions import Review
from bot.features.analysis.chat import review_reply
from bot.features.together import actions
from bot.features.together.actions.posts import change_post
from bot.features.together.chat.board import (
    COMMAND,
    company_of,
    move_button,
    show_table,
    table_button,
)
from bot.features.together.records import ShowTable
from bot.features.together.text import turn_text
from bot.players.identity import Owner, User
from bot.wording.languages import N_, _
from bot.wording.moves import advice_text, played_text
from bot.wording.names import action_label
from bot.wording.refusals import cause
from bot.wording.vocabulary import in_english
from engine import errors
from engine.moves import DEAL
from engine.notation import Word, parse_moves

_T = TypeVar("_T")
_EXAMPLE = "/together new spider 2"


@dataclass
class _Table:
    """One member's request at their group's table."""

    context: Context
    origin: Origin
    actor: User
    owner: Owner
    game: Snapshot | None
    ref: GameRef
    """The game as the tapped picture showed it, or as it stands."""

    async def try_to(self, action: Action[_T] | SlowAction[_T]) -> _T | Refusal:
        context = self.context
        return await context.services.play.act(self.actor, context.request.id, self.ref, action)

    async def act(self, action: Action[_T] | SlowAction[_T]) -> _T:
        return _or_decline(self.context, await self.try_to(action))

    def search(self, action: SlowAction[_T], then: Callable[[Context, _T], Reply]) -> Reply:
        """Like `act`, but the member's other requests do not wait for it."""

        async def answer(context: Context, result: _T | Refusal) -> Reply:
            return then(context, _or_decline(context, result))

        return self.context.run_later(partial(self.try_to, action), answer)


def _or_decline(context: Context, result: _T | Refusal) -> _T:
    """Word a refusal for the table: no answer here may name a command for their own game."""
    if not isinstance(result, Refusal):
        return result
    if result.reason is Reason.REPEATED:
        raise DeclinedError(_("That has been played."))
    if result.reason in (Reason.NO_GAME, Reason.GAME_OVER):
        raise DeclinedError(_("That game is over. /together shows the group's table."))
    if result.reason is Reason.OUT_OF_DATE and not result.rival:
        raise DeclinedError(_("The picture was behind the table, so that was not played."))
    if result.error is None or result.game is None:
        raise DeclinedError(context.wording.refusal(result))
    buttons = [move_button(result.game, move) for move in moves_to_offer(result.error)]
    if isinstance(result.error, errors.GapsError):
        buttons = [table_button(result.game, _("Fill the gaps and deal"), "fill", Style.PRIMARY)]
    declined = DeclinedError(f"{cause(result.error)}.", rows(buttons))
    declined.reply = replace(declined.reply, private=bool(buttons) and can_hide_answers(context))
    raise declined


async def _together(context: Context) -> Reply:
    words, _at, stamp = context.text.casefold().rpartition("@")
    words = (words if _at else stamp).strip(" .")
    table = await _table_here(context, stamp if _at else "")
    context.player.own_game_in = ""
    first = words.partition(" ")[0]
    is_on = table.game is not None and not table.game.is_over
    names_a_game = not context.request.tap and _names_a_game(words, is_on=is_on)
    if first == "new" or names_a_game:
        return await _start(table, words.removeprefix("new"))
    if not words:
        return await _bring_down(table) if is_on else await _start(table, "")
    if (
        not is_on
        and words not in _WORDS
        and re.search(r"[a-z]{3}", words)
        and not context.request.tap
    ):
        return await _start(table, words)  # Which names the word that it does not know.
    if table.game is None:
        raise RefusedError(Reason.NO_TABLE)
    if not context.request.tap:
        await _note_typing(table)
    if handle := _WORDS.get(words):
        return await handle(table, table.game)
    return await _move(table, table.game, words)


def _names_a_game(words: str, *, is_on: bool) -> bool:
    """While a game is on, a bare number is a column, and "turns" is for that game."""
    if words in _WORDS:
        return words == "turns" and not is_on
    if not re.search(r"[a-z]", words):
        return words.isdecimal() and len(words) == 1 and not is_on
    with contextlib.suppress(DeclinedError):
        choice = read_choice(words, _EXAMPLE)
        return bool(choice.variant or choice.suits) and set(choice.rest) <= {"turns"}
    return False


async def _table_here(context: Context, stamp: str) -> _Table:
    """Find the table of the group that they ask from, or whose menu they were sent in private."""
    origin = context.origin
    if not origin.chat.is_group:
        origin = await actions.origin_for_game(context.tx, origin, stamp.partition(".")[0])
    actor, owner = await actions.at_table(context.services.core, context.user, origin.chat)
    game = await context.services.play.look(actor, "", owner)
    if isinstance(game, Refusal) and game.reason is not Reason.NO_GAME:
        raise RefusedError(game)
    found = game if isinstance(game, Snapshot) else None
    ref = GameRef(found.id if found else "", None, owner)
    if stamp:
        named = re.fullmatch(r"([0-9a-f]{8})\.(\d{1,6})", stamp)
        if named is None:
            raise unknown_words(context.text, "/together")
        ref = GameRef(named[1], int(named[2]), owner)
    return _Table(context, origin, actor, owner, found, ref)


def _saying(text: str) -> Reply:
    """Answer for the asker alone. The board shows it too, so a platform may stay silent."""
    return Reply(notice=text, placement=Placement.OPTIONAL)


async def _start(table: _Table, words: str) -> Reply:
    choice = read_choice(words, _EXAMPLE)
    if choice.seed or choice.scoring:
        raise unknown_words(words, _EXAMPLE)
    for word in choice.rest:
        if word != "turns":
            raise unknown_word(word, choice, _EXAMPLE)
    context, last = table.context, table.game
    if context.request.tap and last and not last.is_over and table.ref.id != last.id:
        return await _bring_down(table)  # Somebody else has just dealt the next game.
    has_turns = bool(choice.rest) or bool(
        last and context.request.tap and company_of(last).takes_turns
    )
    start = actions.StartSharedGame(
        table.origin, table.owner, choice.variant, choice.suits, has_turns
    )
    return table.search(start, lambda _context, _started: _saying(_("The cards are dealt.")))


async def _bring_down(table: _Table) -> Reply:
    await _note_typing(table)
    return _saying(_("The table comes to the foot of the chat."))


async def _note_typing(table: _Table) -> None:
    services, key = table.context.services, table.owner.key
    if table.game and company_of(table.game).thread == table.context.chat.thread:
        await change_post(services.core, key, lambda post: setattr(post, "is_buried", True))
    await services.jobs.add(ShowTable(key), services.now)


async def _move(table: _Table, game: Snapshot, words: str) -> Reply:
    if words.startswith("blank "):
        return Reply(notice=_("No other move is worth a button. “Any move…” lists them all."))
    if column := re.fullmatch(r"any (\d+)", words):
        return await _any_move(table, game, int(column[1]) - 1)
    try:
        chain = parse_moves(words, game.view.variant.columns)
    except errors.RefusalError as error:
        text = _("{cause}; try {example}.").format(cause=cause(error), example="/together 3 7")
        raise DeclinedError(text) from None
    if Word.HINT in chain:
        raise unknown_words(words, "/together hint")
    return await _play(MakeMoves(steps_of(chain)), table, game)


async def _play(action: Action[Played], table: _Table, _game: Snapshot) -> Reply:
    played = await table.act(action)
    if played.stopped_by:
        done = played_text(replace(played, stopped_by=None))
        return Reply(
            notice=f"{done} "
            + _("Then I stopped: {reason}").format(reason=f"{cause(played.stopped_by)}.")
        )
    return _saying(played_text(played))


async def _hint(table: _Table, _game: Snapshot) -> Reply:
    def say(_context: Context, hinted: Hinted) -> Reply:
        if not hinted.plan:
            return Reply(notice=_("I see nothing useful left."))
        # The move comes first, since Telegram cuts a long notice short.
        return Reply(notice=f"▸ {action_label(hinted.view, hinted.plan[0])}\n{advice_text(hinted)}")

    return say(table.context, await table.act(Hint()))


async def _finish(table: _Table, _game: Snapshot) -> Reply:
    def say(_context: Context, finished: Finished) -> Reply:
        return (
            _saying(_("You won!"))
            if finished.steps
            else Reply(notice=_("I found no way to finish it."))
        )

    return table.search(Finish(), say)


async def _review(table: _Table, _game: Snapshot) -> Reply:
    return table.search(
        Review(),
        lambda context, found: replace(review_reply(context, found), buttons=(), role=None),
    )


async def _any_move(table: _Table, game: Snapshot, column: int | None = None) -> Reply:
    """Offer every move, or if there are too many, their columns. The board is left as it is."""
    moves = [move for move in every_move(game.view) if column in (None, move.source)]
    buttons = [move_button(game, move) for move in moves]
    if column is None and len(moves) > MAX_ROWS * PER_ROW:
        sources = dict.fromkeys(move.source + 1 for move in moves)
        buttons = [table_button(game, f"{number} …", f"any {number}") for number in sources]
    if not buttons:
        return Reply(notice=_("No card can move."))
    width = PER_ROW if len(buttons) <= MAX_ROWS * PER_ROW else MAX_PER_ROW
    return _menu_reply(_("Which move?"), rows(buttons[: MAX_ROWS * MAX_PER_ROW], width))


async def _menu(table: _Table, game: Snapshot) -> Reply:
    company = company_of(game)
    turns = (_("Let anyone move"), "free") if company.takes_turns else (_("Take turns"), "turns")
    ways = [turns, *[(_("Get up"), "leave")] * company.is_seated, (_("Redo"), "redo")]
    ways += [(_("Restart"), "restart"), (_("New game"), "new"), (_("End it now"), "end")]
    text = _("Restarting, replacing or ending it is for its starter or an admin.")
    return _menu_reply(text, rows([table_button(game, *way) for way in ways], 2))


def _menu_reply(text: str, buttons: Keyboard) -> Reply:
    """A menu goes to its asker alone, since the board's buttons are everyone's."""
    return Reply(text, buttons=buttons, private=True)


async def _change(
    action_for: Callable[[Origin], Action[Outcome]], table: _Table, game: Snapshot
) -> Reply:
    """Carry out something that does not depend on where the cards lie."""
    table.ref = replace(table.ref, revision=None)
    changed = (await table.act(action_for(table.origin))).game
    text = _("That game is over. /together shows the group's table.")
    return _saying(text if changed.is_over else turn_text(company_of(changed)))


_WORDS: dict[str, Callable[[_Table, Snapshot], Awaitable[Reply]]] = {
    "deal": partial(_play, MakeMoves([DEAL])),
    "fill": partial(_play, FillAndDeal()),
    "undo": partial(_play, Undo()),
    "redo": partial(_play, Redo()),
    "hint": _hint,
    "h": _hint,
    "finish": _finish,
    "review": _review,
    "any": _any_move,
    "menu": _menu,
    "sit": partial(_change, lambda _origin: actions.SitDown()),
    "leave": partial(_change, lambda _origin: actions.SitDown(is_seated=False)),
    "turns": partial(_change, actions.TakeTurns),
    "free": partial(_change, partial(actions.TakeTurns, is_on=False)),
    "restart": partial(_change, actions.RestartSharedGame),
    "end": partial(_change, actions.EndSharedGame),
    "resign": partial(_change, actions.EndSharedGame),
}


_TABLE_COMMANDS = ("move", "deal", "undo", "redo", "hint", "finish")


async def _take_over(context: Context) -> Reply | None:
    """Send /move, /deal, /undo and /hint to the shared table, if that is the game at hand."""
    request = context.request
    if request.tap or not context.chat.is_group or request.command not in _TABLE_COMMANDS:
        return None
    table = await _table_here(context, "")
    game = table.game
    if game is None or game.is_over or company_of(game).thread != context.chat.thread:
        return None
    if context.player.own_game_in == context.chat.key:
        return None
    words = request.text if request.command == "move" else f"{request.command} {request.text}"
    context.request = replace(request, text=in_english(words).replace("deal fill", "fill").strip())
    return await _together(context)


_OPTIONS = (
    Option("move", N_("A move like 3 7, or deal, undo, hint, sit, end")),
    Option("game", N_("Deal a new game"), choices=choices("new")),
    *GAME_OPTIONS[:2],
    Option("order", N_("Play in turns"), choices=choices("turns")),
)
_COMMAND = Command(
    COMMAND,
    N_("One game for the whole group"),
    _together,
    options=_OPTIONS,
    place=205,
    is_main=True,
)

CHAT = ChatFeature(commands=(_COMMAND,), jobs={ShowTable: show_table}, on_command=(_take_over,))
