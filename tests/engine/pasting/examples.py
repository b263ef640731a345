"""Positions that were once misread, each with the table that it means or the cause to give."""

import re

from engine.cards import Suit, card_code
from engine.game import Game
from engine.tablefile import write_table
from engine.variants import SPIDER
from tests.engine.pasting.writing import in_suits
from tests.support.tables import whole_table

_ROW = "10S 9S 8S 7S 6S 5S 4S 3S 2S AS"
_LATE = ["KS QS JS", "10S 9S", "8S 7S", "6S 5S", "4S 3S", "2S", "AS", "KS", "QS", "JS"]
_LAST_RUN = "<4S> KS\n<9S> QS\n<2S> JS\nTS\n8S\n7S\n6S\n5S\n3S\nAS"
_BEFORE_LAST_DEAL = whole_table(*_LATE, stock=_ROW, suits=1).position
_ONE_RUN_LEFT = whole_table(*re.sub("<(..)>", r"\1 |", _LAST_RUN).split("\n"), suits=1).position

_GAME = Game.new(SPIDER, 4, "paste")
_OPENING = _GAME.position
_STOCK = " ".join(map(card_code, _OPENING.stock))
CLUBS_AND_DIAMONDS = in_suits(Game.new(SPIDER, 2, "paste").position, [Suit.CLUBS, Suit.DIAMONDS])


def numbered(columns):
    return "\n".join(f"{number}: {cards}" for number, cards in enumerate(columns, 1))


def columns_of(position, hidden="? "):
    piles = zip(position.face_down, position.face_up, strict=True)
    return [
        "".join(hidden.format(card_code(card)) for card in down) + " ".join(map(card_code, up))
        for down, up in piles
    ]


def _grid(mark):
    columns = [column.split() for column in columns_of(_OPENING, f"{mark} ")]
    return "\n".join(" ".join(c[row].ljust(4) for c in columns if c[row:]) for row in range(6))


LATE, OPENING = numbered(_LATE), numbered(columns_of(_OPENING))
_ONE_SUIT = numbered(columns_of(Game.new(SPIDER, 1, "paste").position))
_KNOWN = "\n".join(columns_of(_OPENING, "<{}> "))

EVERY_CARD_KNOWN = {
    "a stock after a blank line": (f"{LATE}\n\n{_ROW}", _BEFORE_LAST_DEAL),
    "a talon": (f"{LATE}\nTalon: {_ROW}", _BEFORE_LAST_DEAL),
    "a deck": (f"Deck: {_ROW}\n{LATE}", _BEFORE_LAST_DEAL),
    "a line for each column": (_LAST_RUN, _ONE_RUN_LEFT),
    "slashes between columns": (_LAST_RUN.replace("\n", " / "), _ONE_RUN_LEFT),
    "dashes and 0 for ten": ("-4s Ks\n-9s Qs\n-2s Js\n0s\n8s\n7s\n6s\n5s\n3s\nAs", _ONE_RUN_LEFT),
    "a bar after hidden cards": (re.sub("<(..)>", r"\1 |", _LAST_RUN), _ONE_RUN_LEFT),
    "a whole opening in lines": (f"{_KNOWN}\n\n{_STOCK}", _OPENING),
    "the same with no marks": (re.sub("[<>]", "", f"{_KNOWN}\n\n{_STOCK}"), _OPENING),
    "as PySolFC's tools print it": (
        f"Talon: {_STOCK}\nFoundations: H-0 C-0 D-0 S-0\n{_KNOWN}",
        _OPENING,
    ),
    "a comment above JSON": (f"# stuck here\n{write_table(_GAME)}", _OPENING),
    "JSON in clubs and diamonds": (
        write_table(Game.from_table(CLUBS_AND_DIAMONDS)),
        CLUBS_AND_DIAMONDS,
    ),
}
SOME_UNKNOWN = {
    "an opening in lines": (_KNOWN, _OPENING),
    "0 for column 10": (OPENING.replace("10:", "0:"), _OPENING),
    "a sentence about deals": (f"{OPENING}\nI have 3 deals in a row lost", _OPENING),
    "empty foundations": (f"Foundations\n{'[] ' * 8}\n{_grid('##')}", _OPENING),
    "marks run together": (numbered(columns_of(_OPENING, "?")), _OPENING),
    "boxed marks": (_grid("[XX]"), _OPENING),
    "a zero-width space": (OPENING.replace("\n3: ?", "\n\u200b3: ?\u200b"), _OPENING),
    "an indented grid": ("see:\n    " + _grid("##").replace("\n", "\n    "), _OPENING),
    "clubs and diamonds": (numbered(columns_of(CLUBS_AND_DIAMONDS)), CLUBS_AND_DIAMONDS),
    "a stock that is only drawn": (f"{LATE}\nstock: ##", _BEFORE_LAST_DEAL),
}
_NEAREST = "cards in the columns, and the nearest number that fits is 54"
REFUSED = {
    "one ? too few": (OPENING.replace("? ", "", 1), f"I count 53 {_NEAREST}"),
    "two ? too few": (_ONE_SUIT.replace("? ", "", 2), f"I count 52 {_NEAREST}"),
    "one ? too many": (_ONE_SUIT.replace("? ", "? ? ", 1), f"I count 55 {_NEAREST}"),
    "a stock or more of column 10": (f"{LATE}\n{_ROW}", "two different tables"),
    "seven columns or ten": (
        "KS QS JS    TS 9S 8S\n7S 6S 5S    4S 3S 2S\nAS",
        "two different tables",
    ),
    "cards above the columns": (f"{_ROW}\n{LATE}", "Line 1: I can't tell where the cards in “10S"),
    "cards of no pile": (f"{OPENING}\nWaste: KS", "Line 11: I can't tell where the cards in"),
    "a short stock": (f"{LATE}\n\n{_ROW[4:]}", "Line 12: I count 9 cards in the stock"),
    "a second stock": (f"{LATE}\nstock: {_ROW}\nTalon: {_ROW}", "Line 11, 12: “stock: 10S"),
    "deals out of order": (f"{LATE}\nDeal 2: {_ROW}\nDeal 1: {_ROW}", "Line 12: “Deal 1: 10S"),
    "second deals": (f"deals: 3\n{OPENING}\ndeals: 5", "“deals: 5” comes after “deals: 3”"),
    "second suits": (f"2 suits, 4 suits\n{OPENING}", "“4 suits” comes after “2 suits”"),
    "a second variant": (f"relaxed\nspider\n{OPENING}", "“spider” comes after “relaxed”"),
    "second runs": (f"{LATE}\ndone: 5\ndone: 6", "“done: 6” comes after “done: 5”"),
    "a second tenth column": (f"{LATE}\n0: KS", "Line 11: Column 0 is given twice"),
    "too many deals": (f"{OPENING}\ndeals: 9", "Line 11: “deals: 9” does not fit"),
    "deals against the stock": (f"{LATE}\nstock: {_ROW}\ndeals: 2", "“deals: 2” does not fit"),
    "deals against the columns": (f"{OPENING}\ndeals: 3", "I went by “deals: 3”"),
    "runs of no such suit": (f"{LATE}\n1 suit\ndone: S S S S S H", "“done: S S S S S H” does not"),
    "runs in other words": (f"{OPENING}\ndone: not much", "Line 11: I can't read “done: not much”"),
    "deals in doubt": (f"{OPENING}\ndeals: 3 or 5", "I can't read “deals: 3 or 5”"),
    "ranks alone in four suits": (
        f"{_ONE_SUIT.replace('S', '')}\n4 suits",
        "“4 suits” does not fit",
    ),
    "a word for a card": (LATE.replace("8: KS", "8: king"), "Line 8: “king” is not a card"),
    "a remark for a count": (LATE.replace("8:", "8: (moved 2 times)"), "“(moved” is not a card"),
    "a line too few": (_KNOWN.split("\n", 1)[1], "I count 9 columns"),
    "the free card first": (
        "\n".join(" ".join(column.split()[::-1]) for column in columns_of(_OPENING)),
        "Line 1: In column 1, a face-down card comes last",
    ),
}
OTHER_FILES = {
    "a PNG": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0",
    "a JPEG": b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01",
    "a pickled save": b"X\x07\0\0\0PySolFCq\0.",
    "XML": b'<?xml version="1.0"?>\n<kpat-game game-type="spider" deal-number="7"/>',
    "XML with no header": b'<dealer id="14" number="7"><pile index="0"/></dealer>',
    "rich text": rb"{\rtf1\ansi 1: ? ? KS\par}",
    "a JSON object": b'{"game": "spider", "suits": 2, "tableau": [[{"rank": 13, "suit": 0}]]}',
    "a JSON array": b'[["KS", "QS"], ["AS"]]',
}
