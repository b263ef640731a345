"""The rules, and the tutorial's lessons on a tiny table."""

from functools import reduce

from bot.wording.languages import N_, _
from engine.cards import Suit, unpack_pile
from engine.game import Game
from engine.moves import DEAL, Action, Move
from engine.position import Position
from engine.variants import VARIANTS, Variant
from engine.view import View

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


def tutorial_view(lessons_done: int) -> View:
    actions = [action for action, _text in LESSONS[:lessons_done]]
    return reduce(Game.play, actions, Game.from_table(_TUTORIAL_TABLE)).view()


def lesson_text(lessons_done: int) -> str:
    if lessons_done == len(LESSONS):
        return _("That is all there is to it: clear every run to win.")
    return f"{lessons_done + 1}/{len(LESSONS)} · {_(LESSONS[lessons_done][1])}"


def rules_sections(variants_heading: str) -> list[str]:
    """Each is a heading, and then a line for each point."""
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
        "of its suit, +50 a run. Runs stay until you collect them; keep all eight for 1000."
    )
    variants = [
        _("• {name} ({key}): {cards} cards, {columns} columns").format(
            name=variant.name, key=key, cards=variant.decks * 52, columns=variant.columns
        )
        for key, variant in VARIANTS.items()
    ]
    return [play, tips, scoring, "\n".join([variants_heading, *variants])]
