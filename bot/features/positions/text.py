"""What is wrong with a pasted position, and asking which cards showed."""

from collections import Counter

from bot.core.refusals import Reason
from bot.core.snapshots import Permit, Question, Snapshot
from bot.players.games import Side
from bot.wording.feature import GameText, TextFeature
from bot.wording.languages import N_, _
from bot.wording.names import action_label
from bot.wording.quoting import plain
from engine.cards import Card, Pile, card_name, suit_of
from engine.json_text import OtherFileError, TableFileError
from engine.pasting.sketches import Fault, PositionError

_MOST_LISTED = 13
_FAULTS = {
    Fault.NO_CARDS: N_(
        "I see no cards in “{word}”. Write a line for each column, like 3: ? ? 6C 5H"
    ),
    Fault.NOT_A_CARD: N_("“{word}” is not a card. Write it like 9S, 10H or AD, or ? if unknown"),
    Fault.UNUSED_CARDS: N_(
        "I can't tell where the cards in “{word}” belong. Put a column's number or “stock:” before "
        "them, or leave the line out"
    ),
    Fault.UNCLEAR_FACT: N_(
        "I can't read “{word}”. Write it like “spiderette”, “2 suits”, “deals: 3” or “done: S H”, "
        "with no other words on its line"
    ),
    Fault.SAID_TWICE: N_("“{word}” comes after “{given}”. Keep only one of them"),
    Fault.DOES_NOT_FIT: N_("“{word}” does not fit the rest of the position"),
    Fault.TWO_READINGS: N_(
        "I can read that as two different tables. Number the columns, write one ? for each "
        "face-down card, like 3: ? ? 6C 5H, and put “stock:” before any cards of the stock"
    ),
    Fault.MISALIGNED: N_(
        "I can't tell which column “{word}” is in. Line the columns up, or write a line for each, "
        "like 3: ? ? 6C 5H"
    ),
    Fault.FACE_DOWN_ON_TOP: N_(
        "In column {number}, a face-down card comes last or after a face-up one. Begin with the "
        "buried card, and end with the free one"
    ),
    Fault.COLUMN_TWICE: N_("Column {number} is given twice"),
    Fault.COLUMN_MISSING: N_("Column {number} is missing. If it is empty, write {number}: -"),
    Fault.COLUMN_COUNT: N_(
        "I count {number} columns. Spider has 10, Spiderette and Wisp 7, and the large games 13"
    ),
    Fault.TOO_MANY: N_("The cards do not make up the deck"),
    Fault.WRONG_STOCK: N_(
        "I count {number} cards in the stock, and the nearest number that fits is {wanted}"
    ),
    Fault.WRONG_TOTAL: N_(
        "I count {number} cards in the columns, and the nearest number that fits is {wanted}. "
        "Check the face-down ones too"
    ),
    Fault.HOW_MANY_DEALS: N_(
        "I can't tell which game it is, or how many deals are left. Add a line like "
        "“gigantic, deals: 3”"
    ),
    Fault.WHICH_RUNS: N_(
        "I can't tell which suits have been completed. Add a line with one letter for each of the "
        "{number} runs, like “done: S H”"
    ),
}


def position_fault_text(error: PositionError | TableFileError) -> str:
    if isinstance(error, OtherFileError):
        return other_files_text()
    if isinstance(error, TableFileError):
        return _("I can't read that table file: {cause}").format(cause=plain(str(error), 300))
    text, given = _(_FAULTS[error.fault]), plain(", ".join(error.given), 80)
    numbers = {"number": error.number, "wanted": error.wanted}
    sentences = [text.format(word=plain(error.word), given=given, **numbers)]
    if given and error.fault is not Fault.SAID_TWICE:
        sentences.append(_("I went by “{given}”").format(given=given))
    if error.runs:
        sentences.append(
            _("If they are right, add the line “done: {runs}”").format(runs=error.runs)
        )
    if error.cards:
        sentences.append(_("Too many of: {cards}").format(cards=_listed(error.cards)))
    if error.missing:
        sentences.append(_("Missing: {cards}").format(cards=_listed(error.missing)))
    text = ". ".join(sentences) + "."
    if not error.lines:
        return text
    lines = ", ".join(map(str, error.lines[:_MOST_LISTED]))
    return _("Line {lines}: {fault}").format(lines=lines, fault=text)


def _listed(cards: Pile) -> str:
    counts = Counter(cards).items()
    names = [card_name(card) + (f" ×{times}" if times > 1 else "") for card, times in counts]
    return ", ".join(names[:_MOST_LISTED]) + ("…" if len(names) > _MOST_LISTED else "")


def other_files_text() -> str:
    return _(
        "I can't read pictures, documents or other programs' saved games. Type the position: a "
        "line for each column, with ? for a card that you can't see, like 3: ? ? 6C 5H"
    )


def how_to_paste_text() -> str:
    return _(
        "Paste a position from another app or from real cards, or send a table file. "
        "Write a line for each column, from its buried card to its free one, with ? for a card "
        "that you can't see:\n"
        "1: ? ? ? KS QH\n"
        "2: ? ? 6C 5H\n"
        "3: -\n"
        "A grid as on the screen works too."
    )


def welcome_text(game: Snapshot, *, has_others: bool = False) -> str:
    if Permit.SOLVE in game.allowed:
        text = _("Every card is known, so I can check it and solve it.")
    else:
        text = _("Play along, and tell me each card that turns up.")
    return f"{first_table_text()} {text}" if has_others else text


def first_table_text() -> str:
    return _("I took the first table of the file.")


def how_to_name_text() -> str:
    return _("Name each card like 9S, 10H or AD, from left to right.")


def other_suit_text(game: Snapshot, named: list[Card]) -> str:
    """A complaint if a named card is of a suit that the game was not taken to have."""
    cards = (*game.view.seen_cards(), *(game.question.candidates if game.question else named))
    if others := set(map(suit_of, named)) - set(map(suit_of, cards)):
        text = _(
            "This position has no {suit}. If it should, paste it again with a line like “4 suits”."
        )
        return text.format(suit=min(others).sign)
    return ""


def _question_text(game: Snapshot, question: Question) -> str:
    column = question.columns[0] + 1
    if question.is_deal:
        return _("Which card was dealt on column {column}?").format(column=column)
    text = _("Play {move}. Which card turned up in column {column}?")
    return text.format(move=action_label(game.view, question.action), column=column)


def _describe(game: Snapshot, text: GameText) -> None:
    if game.side is Side.POSITION:
        text.kind = _("Position")
    if game.question:
        text.question = _question_text(game, game.question)


TEXT = TextFeature(
    refusals={
        Reason.CARDS_UNKNOWN: N_("That needs every card to be known. A hint does not."),
        Reason.NOTHING_TO_NAME: N_("I am not waiting to be told any card."),
    },
    on_game_described=(_describe,),
)
