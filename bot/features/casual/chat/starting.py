"""Starting a casual game, after asking if that would drop one. Several commands share this."""

import math
from dataclasses import replace

from bot.chat.boards import board_reply
from bot.chat.buttons import MAX_PER_ROW, Button, Keyboard, Style, rows
from bot.chat.command import YES
from bot.chat.context import Context
from bot.chat.game_words import read_choice, unknown_word
from bot.chat.refusals import contradiction
from bot.chat.replies import Placement, Reply
from bot.core.outcomes import PastDeal, Started
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.snapshots import Permit, Snapshot
from bot.features.casual.actions import NewGame, Restart, replay_of
from bot.wording.languages import _
from bot.wording.moves import first_move_text
from bot.wording.names import grade_name, suits_name
from engine.coaching import Grade
from engine.variants import SUIT_COUNTS, VARIANTS, Variant

RANDOM = "random"
AGAIN = "again"
_CHOOSE = "choose"
_AGAINST = "against_"
_EXAMPLE = "/new spider 2"
_VARIANT_ROWS = 2


def read_new_game(text: str) -> tuple[NewGame, bool]:
    """What the words of /new ask for, and whether its board should carry the chooser."""
    choice = read_choice(text, _EXAMPLE)
    grades = [Grade(word) for word in dict.fromkeys(choice.rest) if word in list(Grade)]
    if len(grades) > 1 or (grades and (choice.seed or RANDOM in choice.rest)):
        raise contradiction(grades[-1], f"/new {grades[-1]}")
    for word in choice.rest:
        if word not in (YES, RANDOM, AGAIN, _CHOOSE, *grades) and not word.startswith(_AGAINST):
            raise unknown_word(word, choice, _EXAMPLE)
    action = NewGame(
        variant=choice.variant,
        suits=choice.suits,
        scoring=choice.scoring,
        seed=choice.seed,
        proven=RANDOM not in choice.rest,
        drop=YES in choice.rest,
        grade=grades[0] if grades else None,
        challenge="".join(w.removeprefix(_AGAINST) for w in choice.rest if w.startswith(_AGAINST)),
    )
    return action, _CHOOSE in choice.rest


def write_new_game(action: NewGame, *, with_chooser: bool = False) -> str:
    """Write the words that `read_new_game` reads. They are stored while a question waits."""
    words = [
        action.variant and action.variant.key,
        action.suits,
        action.scoring,
        action.grade,
        action.seed and f"«{action.seed}»",
        "" if action.proven else RANDOM,
        action.challenge and _AGAINST + action.challenge,
        _CHOOSE if with_chooser else AGAIN,
    ]
    return " ".join(str(word) for word in words if word)


async def start_or_ask(
    context: Context, action: NewGame | Restart, *, with_chooser: bool = False
) -> Reply:
    """Start the game and show it, or ask first if that would drop one that is under way."""
    # A finished game's board stays in the chat, with its score.
    before = await context.tx.summarise_if_readable(context.player.active_game)
    placement = Placement.NEW if before and before.is_over else Placement.IN_PLACE
    try:
        started = await context.act(action)
    except RefusedError as refused:
        if refused.refusal.reason is not Reason.WOULD_DROP_GAME:
            raise
        wanted = action if isinstance(action, NewGame) else _same_deal(await context.look())
        context.player.asked = write_new_game(wanted, with_chooser=with_chooser)
        return _question(context, refused.refusal)
    await context.activate(started.game.id)
    context.player.asked = None
    footer = chooser(context, started.game) if with_chooser else ()
    reply = board_reply(context, started.game, _news(started), footer=footer)
    return replace(reply, placement=placement)


async def start_past_deal(context: Context, deal: PastDeal) -> Reply:
    reply = await start_or_ask(context, replay_of(deal))
    return replace(reply, placement=Placement.NEW, private=True)


def _same_deal(game: Snapshot) -> NewGame:
    return NewGame(game.view.variant, game.view.suits, game.scoring, game.seed)


def _question(context: Context, refusal: Refusal) -> Reply:
    label = _("Start a new game")
    if refusal.game is None:  # A later version saved it, so this one cannot play on.
        answers = [context.button(label, "new", YES, style=Style.DANGER)]
    else:
        answers = [
            context.game_button(refusal.game, label, "new", YES, Style.DANGER),
            context.button(_("Keep playing"), "board"),
        ]
    return Reply(
        context.question(context.wording.refusal(refusal), "/new yes"), buttons=(tuple(answers),)
    )


def _news(started: Started) -> str:
    if started.is_restart:
        can_retrace = Permit.REDO in started.allowed
        sentences = [_("Same deal, from the start."), _("/redo retraces your moves.")]
        return " ".join(sentences if can_retrace else sentences[:1])
    sentences = [
        f"{grade_name(started.grade)}." if started.grade else "",
        _("This deal is proven winnable.") if started.is_proven else "",
        first_move_text(started.view),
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
    """All of them if they fit. Otherwise those from the chosen one on, so taps can reach any."""
    variants = list(VARIANTS.values())
    room = _VARIANT_ROWS * MAX_PER_ROW
    if len(variants) <= room:
        return variants
    first = variants.index(chosen)
    return (variants[first:] + variants[:first])[:room]
