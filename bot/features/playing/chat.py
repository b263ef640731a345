"""The commands for the active game: moving, hints, showing it, and opening the browser table."""

import re
from dataclasses import replace

from bot.chat import keyboards
from bot.chat.boards import board_reply
from bot.chat.buttons import MAX_ROWS, Button, Style, rows
from bot.chat.command import Command, Option, Suggestions, choices
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.launchers import TableLauncher, secret_link
from bot.chat.playing import ask_for_hint, check_for_finish, play_and_show, play_typed
from bot.chat.refusals import DeclinedError, unknown_words
from bot.chat.replies import Invitation, Reply
from bot.core.actions import FillAndDeal, Finish, FollowPlan, IssuePass, Join, MakeMoves, Redo, Undo
from bot.core.links import PLAY_PREFIX, TableTarget
from bot.core.outcomes import Entered, Finished
from bot.core.refusals import Reason, RefusedError
from bot.core.snapshots import Permit, Snapshot
from bot.features.casual.actions import NewGame, ShowSeed
from bot.features.casual.chat import chooser, start_or_ask
from bot.support.ids import is_id
from bot.wording.languages import N_, _, ngettext
from bot.wording.moves import column_text, first_move_text
from bot.wording.names import action_label, game_title, seed_text, verdict_text
from bot.wording.quoting import plain
from bot.wording.refusals import cause, explain
from bot.wording.scores import itemised, uncounted_text
from engine import errors
from engine.game import MAX_MOVES
from engine.moves import DEAL, Collect
from engine.notation import parse_moves
from engine.rules import collectable

_MOST_SUGGESTED = 25


async def _move(context: Context) -> Reply:
    game = await context.require_game(Permit.MOVE)
    if not context.text:
        shown = await context.look()
        return board_reply(context, shown, first_move_text(shown.view))
    for subscriber in context.services.features.on_typed_move:
        if answer := await subscriber(context, game):
            return answer
    try:
        chain = parse_moves(context.text, game.variant.columns)
    except errors.RefusalError as error:
        raise DeclinedError(explain(error, (await context.look()).view)) from None
    return await play_typed(context, chain)


async def _suggest_moves(context: Context) -> Suggestions:
    """Offer moves. What they typed comes first, so that Enter never plays something else."""
    game = await context.tx.look(context.player.active_game)
    if game is None or game.is_over:
        return []
    typed, view = context.text, game.view
    advising = Permit.RANK_MOVES in game.allowed
    offered = [
        (action_label(view, move), f"{move.source + 1} {move.target + 1} x{move.count}")
        for move in keyboards.offered_moves(view, _MOST_SUGGESTED, advising=advising)
    ]
    fitting = [(label, text) for label, text in offered if text.startswith(typed)]
    return [(typed, typed), *fitting] if typed else fitting


async def _deal(context: Context) -> Reply:
    """Deal a row, or with no game on, a new game."""
    fills_gaps = context.text == keyboards.FILL
    game = await context.active_game()
    if game is None or (game.is_over and game.is_casual):
        return await start_or_ask(context, NewGame())
    return await play_and_show(context, FillAndDeal() if fills_gaps else MakeMoves([DEAL]))


async def _pick(context: Context) -> Reply:
    """Show other buttons under the board: the chooser, the menu, or a step of picking a move."""
    game = await context.look(Permit.MOVE)
    if context.text == keyboards.GAME:
        return board_reply(context, game, footer=chooser(context, game))
    if context.text == keyboards.MORE:
        return board_reply(context, game, footer=keyboards.more_rows(context, game))
    if not re.fullmatch(r"(\d+( \d+)?)?", context.text):
        raise unknown_words(context.text, "/move 3 7")
    picked = [int(word) - 1 for word in context.text.split()]
    question = (_("From which column?"), _("To where?"), _("Which cards?"))[len(picked)]
    buttons = keyboards.picking_rows(context, game, picked)
    news = question if len(buttons) > 1 else _("No card can move.")
    padded = keyboards.padded(context, buttons, MAX_ROWS)
    return replace(board_reply(context, game, news), buttons=padded)


async def _blank(_context: Context) -> Reply:
    """Answer a tap on a button that only fills a gap in the keyboard."""
    return Reply(notice=_("No other move is worth a button. “Any move…” lists them all."))


async def _undo(context: Context) -> Reply:
    played = await context.act(Undo(await _number_of_moves(context)))
    await check_for_finish(context)
    count = len(played.steps)
    news = ngettext("Took back {count} move.", "Took back {count} moves.", count)
    return board_reply(context, played.game, news.format(count=count))


async def _redo(context: Context) -> Reply:
    played = await context.act(Redo(await _number_of_moves(context)))
    await check_for_finish(context)
    count = len(played.steps)
    news = ngettext("Played {count} move again.", "Played {count} moves again.", count)
    return board_reply(context, played.game, news.format(count=count))


async def _collect(context: Context) -> Reply:
    await context.require_game(Permit.MOVE)
    if context.text:
        column = _number(context, _("“{text}” is not a column; try /collect 3.")) - 1
    else:
        column = _only_whole_run(context, await context.look())
    return await play_and_show(context, MakeMoves([Collect(column)]))


def _only_whole_run(context: Context, game: Snapshot) -> int:
    """The column of the one run that can be collected. Declines if there is none, or several."""
    view = game.view
    if not view.keeps_runs:
        raise DeclinedError(explain(errors.RunsLeaveByThemselvesError(), view))
    ready = collectable(view)
    if not ready:
        raise DeclinedError(explain(errors.NothingToCollectError(None), view))
    if len(ready) > 1:
        buttons = [keyboards.move_button(context, game, Collect(column)) for column in ready]
        question = _("Which run? For example, /collect {column}.").format(column=ready[0] + 1)
        raise DeclinedError(question, rows(buttons))
    return ready[0]


async def _number_of_moves(context: Context) -> int | None:
    await context.require_game(Permit.MOVE)
    complaint = _("“{text}” is not a number of moves; try /undo 3 or /redo 3.")
    return _number(context, complaint) if context.text else None


def _number(context: Context, complaint: str) -> int:
    digits = context.text.rstrip(". ")
    if not digits.isdecimal() or not int(digits):
        raise DeclinedError(complaint.format(text=plain(context.text)))
    return min(int(digits), MAX_MOVES)


async def _hint(context: Context) -> Reply:
    """Give a hint. ``/hint play`` instead plays the whole plan that the last one began."""
    if context.text == "play":
        try:
            return await play_and_show(context, FollowPlan())
        except RefusedError as refused:
            if refused.refusal.reason is not Reason.NO_LINE:
                raise
    return await ask_for_hint(context)


async def _finish(context: Context) -> Reply:
    return await context.act_slowly(Finish(), _show_finish)


async def _show_finish(context: Context, finished: Finished) -> Reply:
    count = len(finished.steps)
    if not count:
        return board_reply(context, finished.game, verdict_text(finished.verdict))
    news = ngettext("Finished in {count} move.", "Finished in {count} moves.", count)
    return board_reply(context, finished.game, news.format(count=count))


async def _board(context: Context) -> Reply:
    game = await context.look()
    number = context.text.casefold().removeprefix("text").strip(". ")
    if number.isdecimal():
        column, columns = (int(number) or 10) - 1, game.view.variant.columns
        if column >= columns:
            raise DeclinedError(cause(errors.NoSuchColumnError(column, columns)))
        return Reply(column_text(game.view, column))
    if context.text.casefold() not in ("", "text"):
        complaint = _("I don't know “{word}”; try /board, or /board text.")
        raise DeclinedError(complaint.format(word=plain(context.text)))
    return board_reply(context, game, as_text=bool(context.text))


async def _score(context: Context) -> Reply:
    """Show the score. The seed is left out if it would cost the game its records, unless asked."""
    game = (await context.act(ShowSeed())).game if context.text else await context.look()
    title = game_title(game.view.variant, game.view.suits, game.scoring)
    lines = [title, itemised(game.score_items)]
    if game.seed:
        lines += [_("This deal: {seed}").format(seed=seed_text(game.seed)), uncounted_text(game)]
    elif game.counts_for_records and not game.is_secret:
        lines.append(_("/score seed shows the seed, and this game then sets no record."))
    return Reply("\n".join(filter(None, lines)))


async def _play(context: Context) -> Reply:
    start = TableTarget.from_text(context.text)
    is_known = start.chat_id or start.is_watching or is_id(start.game_id or start.contest_id)
    if context.text and not is_known:
        raise unknown_words(context.text, "/play")
    return await _invite_to_table(context, start)


async def _invite_to_table(context: Context, start: TableTarget) -> Reply:
    launcher = context.services.launchers.get(context.chat.platform)
    if launcher is None:
        text = _("There is no browser table here. My host can run spider-bot web, or publish one.")
        raise DeclinedError(text)
    if launcher.link_seconds:
        return await _private_link(context, launcher, start)
    button = launcher.button(context.chat, start)
    return Reply(_("Drag the cards on the table."), buttons=((button,),) if button else ())


async def _private_link(context: Context, launcher: TableLauncher, start: TableTarget) -> Reply:
    """Answer with a secret link. The game is made active too, since an Activity has no link."""
    if start.contest_id:
        # Only here can the platform show that they are a member of the group.
        outcome = await context.act(Join(context.origin, start.contest_id))
        if isinstance(outcome, Entered):
            await context.activate(outcome.game.id)
    elif start.game_id:
        await context.activate(start.game_id)
    context.player.opening = (start.text, int(context.now))
    issued = await context.act(IssuePass(launcher.link_seconds))
    url = secret_link(context.services.table_url, issued.token, start)
    return Reply(
        _("Drag the cards on the table. This link is yours alone, so do not pass it on."),
        buttons=((Button(_("Play"), "play", style=Style.PRIMARY, url=url),),),
        private=True,
        role=Invitation(),
    )


_MOVE = Option(
    "move",
    N_("From and to, like 3 7, or a chain like 3 7, 5 2, d"),
    required=True,
    suggest=_suggest_moves,
)
_COUNT = Option("count", N_("How many moves"))
_COLUMN = Option("column", N_("The column that ends in the run"))
_AS_TEXT = Option("format", N_("Show the table as text"), choices=choices("text"))
_ONE_COLUMN = Option("column", N_("Read out just this column"))

_SEED = Option("show", N_("The seed too; a live game then sets no record"), choices=choices("seed"))
_COMMANDS = (
    Command(
        "play",
        N_("Drag the cards on a live table"),
        _play,
        place=15,
        needs_table=True,
        is_main=True,
    ),
    Command(
        "move",
        N_("Move cards from one column to another"),
        _move,
        "3 7",
        (_MOVE,),
        place=20,
        is_main=True,
    ),
    Command("deal", N_("Deal a card onto every column"), _deal, place=30, words=(keyboards.FILL,)),
    Command(
        "hint",
        N_("Suggest a plan; again for the next best"),
        _hint,
        place=40,
        keeps_question=True,
        words=("play",),
    ),
    Command("undo", N_("Take back a move, or several"), _undo, options=(_COUNT,), place=50),
    Command("redo", N_("Play an undone move again"), _redo, options=(_COUNT,), place=60),
    Command(
        "board",
        N_("Show the table again"),
        _board,
        options=(_AS_TEXT, _ONE_COLUMN),
        place=70,
        is_main=True,
    ),
    Command(
        "score",
        N_("Show the score, item by item"),
        _score,
        options=(_SEED,),
        place=80,
        words=("seed",),
        keeps_question=True,
    ),
    Command(
        "collect",
        N_("Remove a completed run (Sun scoring)"),
        _collect,
        options=(_COLUMN,),
        place=90,
    ),
    Command(
        "finish",
        N_("Play out a game with every card showing"),
        _finish,
        place=100,
        words=(),
    ),
    Command(keyboards.PICK, "", _pick),
    Command(keyboards.BLANK, "", _blank, words=()),
)
CHAT = ChatFeature(commands=_COMMANDS, links={PLAY_PREFIX: _invite_to_table})
