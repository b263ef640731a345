"""/check, /solve, /replay, /export and /review, and playing on from a reviewed move."""

import re
from dataclasses import replace
from functools import partial

from bot.chat.boards import board_picture
from bot.chat.buttons import Keyboard, Style, rows
from bot.chat.command import YES, Command
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.playing import ask_for_hint, play_and_show
from bot.chat.progress import Progress
from bot.chat.refusals import unknown_words
from bot.chat.replays import replay_reply
from bot.chat.replies import File, Picture, Placement, Reply, theme_of
from bot.chat.requests import MAX_TEXT
from bot.core.refusals import Reason, RefusedError
from bot.core.snapshots import Permit
from bot.features.analysis import actions
from bot.features.analysis.actions import REVIEW_BOARD, Checked, Reviewed, Solved
from bot.features.analysis.text import (
    play_on_label,
    progress_text,
    review_summary,
    review_text,
    way_back_text,
)
from bot.players.live_boards import LiveGame
from bot.wording.languages import N_, _, present_language, speaking
from bot.wording.names import game_title, moves_name, verdict_text
from engine.moves import Collect
from engine.notation import MAX_CHAIN, format_action
from engine.tablefile import write_table
from renderers.curve import Legend, render_curve

_MOST_LISTED_CHARACTERS = MAX_TEXT - 20
"""How many characters of a winning line are listed: few enough to be sent back as a move."""
_ARROWS = {"⏪": -10, "◀": -1, "▶": 1, "⏩": 10}
_PLAY_ON = "from"


async def _check(context: Context) -> Reply:
    """Ask the solver. A tap on "Go back" is asked to confirm, since it costs the game's records."""
    if context.request.tap and not context.is_confirmed:
        game = await context.look(Permit.CHECK)
        if game.counts_for_records:
            answers = (
                context.game_button(game, _("Go back"), "check", YES),
                context.button(_("Keep playing"), "board"),
            )
            warning = _("The solver sees the hidden cards, so this game will then set no record.")
            return Reply(warning, buttons=(answers,))
    return await context.act_slowly(actions.Check(), _show_verdict)


async def _solve(context: Context) -> Reply:
    """Show a win. ``/solve 7`` shows the table after seven moves; ``/solve play 7`` plays them."""
    await context.require_game(Permit.SOLVE)
    words = context.text.casefold().split()
    plays = words[:1] == ["play"]
    number = " ".join(words[1:] if plays else words)
    if number and not number.isdecimal():
        raise unknown_words(context.text, "/solve")
    count = int(number) if number else None
    return await context.act_slowly(actions.Solve(), partial(_use_solution, count, plays))


async def _replay(context: Context) -> Reply:
    revealed = await context.act(actions.Replay())
    view = revealed.view
    caption = f"{game_title(view.variant, view.suits)} · {moves_name(view.moves)}"
    return replay_reply(context, revealed.whole_game, Reply(caption))


async def _export(context: Context) -> Reply:
    game = (await context.act(actions.Export())).whole_game
    file = File(f"{game.opening.variant.key}.json", write_table(game).encode() + b"\n")
    return Reply(_("Your game as a table file. It lists the hidden cards too."), file)


async def _show_verdict(context: Context, checked: Checked) -> Reply:
    text = verdict_text(checked.verdict)
    back = checked.moves_back
    if not back:
        return Reply(text)
    button = context.game_button(checked.game, _("Go back"), "undo", str(back), Style.PRIMARY)
    return Reply(f"{text} {way_back_text(back)}", buttons=((button,),))


async def _use_solution(
    count: int | None, plays: bool, context: Context, solved: Solved | Checked
) -> Reply:
    if isinstance(solved, Checked):
        return await _show_verdict(context, solved)
    if solved.is_new:  # The number that they gave was a place in some other line.
        return replace(_show_step(context, solved, 0), placement=Placement.NEW)
    if plays:
        return await play_and_show(context, actions.FollowSolution(count))
    return _show_step(context, solved, min(count or 0, len(solved.line)))


def _show_step(context: Context, solved: Solved, number: int) -> Reply:
    line = solved.line
    heading = _("A win in {moves}; this is the table after {count} of them.")
    next_action = line[number] if number < len(line) else None
    return Reply(
        f"{heading.format(moves=moves_name(len(line)), count=number)}\n{_listing(solved, number)}",
        board_picture(context, solved.views[number], next_action),
        _step_buttons(context, solved, number),
        placement=Placement.IN_PLACE,
    )


def _listing(solved: Solved, first: int) -> str:
    text = ""
    steps = zip(solved.views[first:], solved.line[first:], strict=False)
    for count, (view, action) in enumerate(steps):
        if count == MAX_CHAIN or len(text) > _MOST_LISTED_CHARACTERS:
            return text + "…"
        word = format_action(view, action)
        text += f"c{word}; " if isinstance(action, Collect) else f"{word}; "
    return text.removesuffix("; ")


def _step_buttons(context: Context, solved: Solved, number: int) -> Keyboard:
    game = solved.game
    arrows = []
    # Leading zeros keep two buttons that lead to the same place apart, as Discord requires.
    for digits, (label, step) in enumerate(_ARROWS.items(), 4):
        place = min(max(number + step, 0), len(solved.line))
        arrows.append(context.game_button(game, label, "solve", str(place).zfill(digits)))
    back = context.game_button(game, _("Back to my game"), "board")
    if game.is_over or not number:
        return tuple(arrows), (back,)
    play_to_here = context.game_button(game, _("Play to here"), "solve", f"play {number}")
    return tuple(arrows), (play_to_here, back)


async def _review(context: Context) -> Reply:
    language = present_language()

    def draw(share: float) -> Reply:
        with speaking(language):
            role = LiveGame(REVIEW_BOARD, is_skippable=True)
            return Reply(progress_text(share), quiet=True, role=role)

    progress = Progress(draw)
    return await context.act_slowly(actions.Review(progress.note), _show_review, progress)


async def _play_on(context: Context) -> Reply:
    """Answer a review's button, whose words are a game's id and a number of moves."""
    words = re.fullmatch(rf"(\w+) (\d+)( {YES})?", context.text)
    if words is None:
        raise unknown_words(context.text, "/review")
    game_id, moves, is_confirmed = words.groups()
    try:
        started = await context.act(actions.PlayOn(game_id, int(moves), drop=bool(is_confirmed)))
    except RefusedError as refused:
        if refused.refusal.reason is not Reason.WOULD_DROP_GAME:
            raise
        answers = (
            context.button(_("Play on"), _PLAY_ON, f"{game_id} {moves} {YES}", style=Style.DANGER),
            context.button(_("Keep playing"), "history", context.player.casual),
        )
        return Reply(context.wording.refusal(refused.refusal), buttons=(answers,))
    await context.activate(started.game.id)
    return await ask_for_hint(context, placement=Placement.NEW)


async def _show_review(context: Context, reviewed: Reviewed) -> Reply:
    return review_reply(context, reviewed)


def review_reply(context: Context, reviewed: Reviewed) -> Reply:
    legend = Legend(_("Chance to win, move by move"), _("Luck"), _("Your choices"), _("Deals"))
    png = render_curve(reviewed.review, legend, theme_of(context.player.look))
    buttons = [
        context.button(
            play_on_label(mistake), _PLAY_ON, f"{reviewed.game.id} {mistake.after_moves}"
        )
        for mistake in reviewed.review.mistakes
    ]
    reply = Reply(review_text(reviewed), Picture(png, review_summary(reviewed)), rows(buttons, 1))
    if context.player.text_board or not reviewed.review.points:
        reply = reply.in_words()
    return replace(reply, role=LiveGame(REVIEW_BOARD, is_over=True))


_COMMANDS = (
    Command("check", N_("Can this still be won?"), _check, place=110, words=(YES,)),
    Command("solve", N_("Step through a win"), _solve, place=120),
    Command(
        "review",
        N_("See what was luck, and which choices cost most"),
        _review,
        place=130,
        words=(),
    ),
    Command("replay", N_("Watch a finished game"), _replay, place=140, words=()),
    Command(
        "export",
        N_("Get this game as a file"),
        _export,
        place=170,
        words=(),
        keeps_question=True,
    ),
    Command(_PLAY_ON, "", _play_on, takes_names=True),
)
CHAT = ChatFeature(commands=_COMMANDS)
