"""/start, which also follows links, /help, /rules, /tutorial, and the greeting to a new group."""

from dataclasses import replace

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
from bot.features.guide.text import LESSONS, lesson_text, rules_sections, tutorial_view
from bot.wording.languages import N_, _
from bot.wording.names import action_label, suits_name
from bot.wording.quoting import plain

_PAYLOAD = Option("code", N_("A challenge that a friend passed on"))
_TOPICS = {
    "playing": (N_("Playing"), range(1, 110)),
    "typing": (N_("Typing moves"), range(0)),
    "coach": (N_("The coach"), range(110, 200)),
    "friends": (N_("With friends"), range(200, 270)),
    "you": (N_("Your account"), range(270, 400)),
}
"""Each topic's label, and the places of its commands."""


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
    heading = _("Variants, each with 1, 2 or {suits}: /new wisp 2").format(suits=suits_name(4))
    return Reply("\n\n".join(rules_sections(heading)), is_personal=True)


async def _tutorial(context: Context) -> Reply:
    """Show a lesson on a tiny table. Its number is in the button, so nothing is stored."""
    done = min(int(context.text), len(LESSONS)) if context.text.isdecimal() else 0
    if context.text and not context.text.isdecimal():
        raise unknown_words(context.text, "/tutorial")
    view = tutorial_view(done)
    if view.won:
        hint = None
        buttons = [context.button(_("Play"), "new", style=Style.PRIMARY)]
    else:
        hint = LESSONS[done][0]
        label = action_label(view, hint)
        buttons = [
            context.button(label, "tutorial", str(done + 1), style=Style.PRIMARY),
            context.button(_("Skip and play"), "new"),
        ]
    placement = Placement.IN_PLACE if done else Placement.NEW
    return Reply(
        lesson_text(done),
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
