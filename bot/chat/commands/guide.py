"""Explaining the bot and the game: /start, /help and /rules."""

import contextlib

from bot.chat.buttons import Button, Style
from bot.chat.challenges import CHALLENGE_PAYLOAD, DEAL_PAYLOAD, read_deal
from bot.chat.command import Command
from bot.chat.commands.challenge import accept_duel
from bot.chat.commands.play import invite
from bot.chat.commands.puzzle import enter_puzzle_race
from bot.chat.context import Context
from bot.chat.entering import show_entry
from bot.chat.launchers import PLAY_PAYLOAD, TableTarget
from bot.chat.links import DUEL_PAYLOAD, JOIN_PAYLOAD, PUZZLE_PAYLOAD, SHARED_PAYLOAD, payload_in
from bot.chat.messenger import CannotTellError
from bot.chat.notices import greeting
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Reply
from bot.chat.starting import start_or_ask, start_past_deal
from bot.chat.vouching import join_or_ask_for_a_tap
from bot.contests.groups import group_of
from bot.play.contest_actions import FollowSharedLink
from bot.play.outcomes import PastDeal
from bot.storage.records import NewerRecordError
from bot.wording.languages import _
from bot.wording.names import suits_name
from bot.wording.quoting import plain
from engine.variants import VARIANTS


async def start(context: Context) -> Reply:
    """A link to the bot arrives as this command, with the link's payload as its text."""
    payload = "" if context.user.anonymous else payload_in(context.text)
    if payload.startswith(SHARED_PAYLOAD):
        return await _follow_shared_link(context, payload.removeprefix(SHARED_PAYLOAD))
    if payload.startswith(DUEL_PAYLOAD):
        return await accept_duel(context, payload.removeprefix(DUEL_PAYLOAD))
    if payload.startswith(PUZZLE_PAYLOAD):
        return await enter_puzzle_race(context, payload.removeprefix(PUZZLE_PAYLOAD))
    if payload.startswith(JOIN_PAYLOAD):
        contest_id = payload.removeprefix(JOIN_PAYLOAD)
        return await show_entry(context, await join_or_ask_for_a_tap(context, contest_id))
    if payload.startswith(PLAY_PAYLOAD):
        return await invite(context, TableTarget.from_text(payload.removeprefix(PLAY_PAYLOAD)))
    if payload.startswith((DEAL_PAYLOAD, CHALLENGE_PAYLOAD)):
        deal = await read_deal(context.services.store, payload)
        if deal is None:
            raise DeclinedError(_("That link is damaged; ask for it again, or start with /new."))
        return await start_or_ask(context, deal)
    if context.chat.is_group:
        group = await group_of(context.services.store, context.chat)
        # A link that adds the bot sends this too, just after the bot has said hello by itself.
        return Reply() if payload and context.now < group.greeted_at + 60 else greeting()
    context.note_ignored(payload)
    welcome = _("Welcome to Spider Solitaire! Build runs from King down to Ace to clear the table.")
    buttons = (await _play_button(context), Button(_("Teach me"), "tutorial"))
    return Reply(welcome, buttons=(buttons,))


async def _follow_shared_link(context: Context, contest_id: str) -> Reply:
    try:
        found = await context.act(FollowSharedLink(context.origin, contest_id))
    except CannotTellError:
        found = await join_or_ask_for_a_tap(context, contest_id)
    if isinstance(found, PastDeal):
        return await start_past_deal(context, found)
    return await show_entry(context, found)


async def _play_button(context: Context) -> Button:
    with contextlib.suppress(NewerRecordError):
        game = await context.seat.summarise(context.player.casual)
        if game and not game.is_over:
            return context.button(_("Continue"), "games", game.ref.id, style=Style.PRIMARY)
    return Button(_("Play"), "new", style=Style.PRIMARY)


async def help_(context: Context) -> Reply:
    lines = [_help_line("/", command) for command in context.commands.values()]
    typing = _(
        "Ways to type a move:\n"
        "3 7 or 37 – column 3 to column 7 (0 is column 10)\n"
        "3 7 2 – exactly two cards\n"
        "3 – column 3 to its best place\n"
        "d, h, u – deal, hint, undo\n"
        "3 7, 5 2, d – several at once\n"
        "In a private Telegram chat you can leave out /move."
    )
    return Reply("\n".join([*lines, "", typing]))


async def tournament_help(context: Context) -> Reply:
    """The answer to /tournament with no subcommand that it knows."""
    lines = [
        _help_line("/tournament ", command)
        for command in context.commands["tournament"].subcommands
    ]
    if context.text:
        lines.insert(
            0, _("I don't know “{word}”. Try one of these:").format(word=plain(context.text))
        )
    plan = Button(_("Set one up with buttons"), "tournament", "plan", style=Style.PRIMARY)
    return Reply("\n".join(lines), buttons=((plan,),))


async def rules(context: Context) -> Reply:
    play = _(
        "How to play\n"
        "• Build runs of one suit from King down to Ace. Each leaves the table; "
        "clear them all to win.\n"
        "• A card goes on any card one rank higher, but only a run of one suit moves together.\n"
        "• Anything may go into an empty column. An uncovered card turns over by itself.\n"
        "• A deal puts one card on every column. Fill empty columns first, unless the table has "
        "too few cards for that or you play Relaxed Spider."
    )
    tips = _(
        "Tips\n"
        "• Turn cards over early, starting with the column that hides the fewest.\n"
        "• Build on the same suit when you can, and move high cards before low ones.\n"
        "• An empty column is your best tool: use it to sort suits, then win it back.\n"
        "• Tidy up before you deal, because a deal buries everything."
    )
    scoring = _(
        "Scoring\n"
        "• standard: −1 a move, deal, undo or redo; +100 a run; +1000 for the win, plus 3000 "
        "less 2 a second.\n"
        "• windows: start at 500; −1 a move, undo or redo; deals are free; +100 a run.\n"
        "• sun: +10 a card turned, +15 a column with nothing face down, +2 a card on the next "
        "of its suit, +50 a run. Runs stay until you /collect them; keep all eight for 1000."
    )
    variants = [
        _("• {name} ({key}): {cards} cards, {columns} columns").format(
            name=variant.name, key=key, cards=variant.decks * 52, columns=variant.columns
        )
        for key, variant in VARIANTS.items()
    ]
    heading = _("Variants, each with 1, 2 or {suits}: /new wisp 2").format(suits=suits_name(4))
    return Reply("\n\n".join([play, tips, scoring, "\n".join([heading, *variants])]))


def _help_line(prefix: str, command: Command) -> str:
    usage = f"{prefix}{command.name} {command.example}".strip()
    return f"{usage} – {_(command.summary)}"
