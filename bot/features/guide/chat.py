"""/start, which also follows links, /help, /rules, /tutorial, and the greeting to a new group."""

from dataclasses import replace
from functools import reduce

from bot.chat.boards import board_picture
from bot.chat.buttons import Button, Style, rows
from bot.chat.command import Command, Option, choices, help_line
from bot.chat.context import Context
from bot.chat.dispatch import run_command
from bot.chat.feature import ChatFeature
from bot.chat.manners import SHOW
from bot.chat.notices import Notice
from bot.chat.refusals import DeclinedError, unknown_words
from bot.chat.replies import Placement, Reply
from bot.chat.services import ChatServices
from bot.core.groups import group_here
from bot.core.links import payload_in, read_link
from bot.core.values import Group
from bot.features.guide.rules import GREETING, note_added
from bot.wording.languages import N_, _
from bot.wording.names import action_label, suits_name
from bot.wording.quoting import plain
from engine.cards import Suit, unpack_pile
from engine.game import Game
from engine.moves import DEAL, Action, Move
from engine.position import Position
from engine.variants import VARIANTS, Variant

_PAYLOAD = Option("code", N_("A challenge that a friend passed on"))
_TOPICS = {
    "playing": (N_("Playing"), range(1, 110)),
    "typing": (N_("Typing moves"), range(0)),
    "coach": (N_("The coach"), range(110, 200)),
    "friends": (N_("With friends"), range(200, 270)),
    "you": (N_("Your account"), range(270, 400)),
}
"""Each topic's label, and the places of its commands."""
_TUTORIAL_TABLE = Position(
    Variant("tutorial", "Tutorial", decks=1, face_down=(1, 0, 1)),
    suits=1,
    face_down=tuple(map(unpack_pile, ("JS", "", "3S"))),
    face_up=tuple(map(unpack_pile, ("5S", "TS9S8S7S6S", "KSQS"))),
    stock=unpack_pile("4SAS2S"),
    removed=(Suit.SPADES,) * 3,
)
LESSONS: tuple[tuple[Action, str], ...] = (
    (Move(0, 1, 1), N_("A card goes on any card one rank higher. Put the 5 on the 6.")),
    (
        Move(1, 0, 6),
        N_(
            "The card underneath turned over. Cards of one suit in order are a run, and move "
            "together. Put the run on the Jack."
        ),
    ),
    (Move(2, 1, 2), N_("An empty column takes any card or run. It is the only place for a King.")),
    (DEAL, N_("Nothing fits now, so deal: one card lands on every column. None may be empty.")),
    (Move(1, 2, 1), N_("A deal can bury a run. Move the Ace out of the way.")),
    (Move(2, 0, 3), N_("Join the runs. With more suits, only a run of one suit moves together.")),
    (Move(0, 1, 11), N_("A run from King to Ace leaves the table. Complete it!")),
)


async def _start(context: Context) -> Reply:
    """Say hello. A link to the bot arrives as this command too, with its payload as the text."""
    payload = "" if context.user.anonymous else payload_in(context.text)
    if link := await read_link(context.services.core, context.origin, payload):
        if link.meaning is None:
            raise DeclinedError(_("That link is damaged; ask for it again, or start with /new."))
        return await context.services.features.links[link.prefix](context, link.meaning)
    unknown = _("“{word}” is no link of mine.").format(word=plain(payload)) if payload else ""
    if context.chat.is_group:
        group = await group_here(context.services.core, context.chat)
        # A link that adds the bot sends this too, just after the bot has said hello by itself.
        is_greeted = payload and context.now < group.greeted_at + 60
        return Reply() if is_greeted else replace(_greeting(), notice=unknown)
    welcome = _("Welcome to Spider Solitaire! Build runs from King down to Ace to clear the table.")
    go = Button(_("Play"), "new", style=Style.PRIMARY)
    game = await context.tx.summarise_if_readable(context.player.casual)
    if game and not game.is_over:
        go = context.button(_("Continue"), "history", game.ref.id, style=Style.PRIMARY)
    return Reply(welcome, buttons=((go, Button(_("Teach me"), "tutorial")),), notice=unknown)


def _greeting() -> Reply:
    text = _(
        "Hello! I deal Spider Solitaire. Play one game together here, or race each other on the "
        "same cards. I post nothing by myself until an admin asks me to."
    )
    together = Button(_("Play together"), "together", style=Style.PRIMARY)
    daily, race = (
        Button(_("Today's daily"), "daily"),
        Button(_("Race now"), "tournament", "start race"),
    )
    return Reply(text, buttons=((together, daily), (race, Button(_("Set up…"), "setup"))))


async def _greeting_if_owed(_services: ChatServices, group: Group) -> Reply | None:
    return _greeting() if group.owes_greeting else None


def _note_greeted(_today: str, group: Group) -> None:
    group.owes_greeting = False


async def _help(context: Context) -> Reply:
    """List the main commands, or those of one topic. Each fits on a phone's screen."""
    services, topic = context.services, context.text if context.text in _TOPICS else ""
    menu = services.features.menu(has_table=context.chat.platform in services.launchers).values()
    if topic == "typing":
        text = _typing_text()
    else:
        listed = [c for c in menu if (c.place in _TOPICS[topic][1] if topic else c.is_main)]
        text = "\n".join(help_line("/", command) for command in listed if command.name != "help")
    labels = {name: _(label) for name, (label, _places) in _TOPICS.items()}
    buttons = [
        context.button(
            f"✓ {label}" if name == topic else label, "help", "" if name == topic else name
        )
        for name, label in labels.items()
    ]
    if context.user.anonymous:
        buttons = [replace(button, owner="") for button in buttons]
    return Reply(text, buttons=rows(buttons, 3), placement=Placement.IN_PLACE, is_personal=True)


def _typing_text() -> str:
    return _(
        "Ways to type a move:\n"
        "3 7 or 37 – column 3 to column 7 (0 is column 10)\n"
        "3 7 2 – exactly two cards\n"
        "3 – column 3 to its best place\n"
        "5 on 6, 9S 10S – by card\n"
        "d, h, u – deal, hint, undo\n"
        "3 7, 5 2, d – several at once\n"
        "In a private Telegram chat you can leave out /move."
    )


async def _show(context: Context) -> Reply:
    """Answer the button under a personal answer, by giving that answer again for all to see."""
    command, _space, text = context.text.partition(" ")
    if not context.request.tap or command == SHOW:
        raise unknown_words(context.text or SHOW, "/help")
    context.request = replace(context.request, command=command, text=text)
    return replace(await run_command(context), is_personal=False, placement=Placement.PUBLIC)


async def _rules(context: Context) -> Reply:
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
    return Reply(
        "\n\n".join([play, tips, scoring, "\n".join([heading, *variants])]), is_personal=True
    )


async def _tutorial(context: Context) -> Reply:
    """Show a lesson on a tiny table. Its number is in the button, so nothing is stored."""
    done = min(int(context.text), len(LESSONS)) if context.text.isdecimal() else 0
    if context.text and not context.text.isdecimal():
        raise unknown_words(context.text, "/tutorial")
    actions = [action for action, _text in LESSONS]
    view = reduce(Game.play, actions[:done], Game.from_table(_TUTORIAL_TABLE)).view()
    if view.won:
        text = _("That is all there is to it: clear every run to win.")
        hint = None
        buttons = [context.button(_("Play"), "new", style=Style.PRIMARY)]
    else:
        hint, lesson = LESSONS[done]
        text = f"{done + 1}/{len(LESSONS)} · {_(lesson)}"
        label = action_label(view, hint)
        buttons = [
            context.button(label, "tutorial", str(done + 1), style=Style.PRIMARY),
            context.button(_("Skip and play"), "new"),
        ]
    placement = Placement.IN_PLACE if done else Placement.NEW
    return Reply(
        text,
        board_picture(context, view, hint),
        (tuple(buttons),),
        placement=placement,
        is_personal=True,
    )


CHAT = ChatFeature(
    commands=(
        Command(SHOW, "", _show, takes_names=True),
        Command("tutorial", N_("Learn to play in seven taps"), _tutorial, place=300),
        Command(
            "rules",
            N_("Rules, tips and scoring"),
            _rules,
            place=310,
            anonymous=True,
            words=(),
            keeps_question=True,
        ),
        Command(
            "help",
            N_("List the commands"),
            _help,
            options=(Option("topic", N_("What you need help with"), choices=choices(*_TOPICS)),),
            place=330,
            is_main=True,
            anonymous=True,
            words=tuple(_TOPICS),
            keeps_question=True,
        ),
        Command(
            "start",
            N_("Say hello"),
            _start,
            options=(_PAYLOAD,),
            place=340,
            anonymous=True,
            takes_names=True,
        ),
    ),
    notices={GREETING: Notice(_greeting_if_owed, _note_greeted)},
    on_added_to_group=(note_added,),
)
