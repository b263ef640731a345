"""Writing a position as a person might, in a form and spellings that are chosen by chance."""

import random
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, zip_longest

from engine.cards import Suit, card_code, make_card, rank_name, rank_of, suit_of
from engine.game import Game
from engine.lines import read_line
from engine.variants import RELAXED, SUIT_COUNTS, VARIANTS
from tests.support.internals import shipped_deals

FORMS = ("numbered", "one line", "headings", "lines", "spaces", "tabs", "commas", "bars")
GRIDS = FORMS[4:]
SENTENCES = (
    "I have 3 deals in a row lost",
    "Ann, [25.12.2026 19:03]",
    "As far as I can see, 4 suits is too hard for me",
    "the stock is nearly gone",
    "I am not relaxed about this, ah well",
    "Spider Bot:",
    "any ideas?",
    "thx",
    "1. what should I do next",
    "I was done after 2 runs in the sun",
    "Ich stecke fest, bitte helft mir 🙏",
    "Time 3:10",
)
_CARDS = (
    card_code,
    lambda card: card_code(card).lower(),
    lambda card: card_code(card).replace("T", "10").title(),
    lambda card: card_code(card).replace("T", "0").lower(),
    lambda card: rank_name(rank_of(card)) + suit_of(card).sign,
    lambda card: rank_name(rank_of(card)) + suit_of(card).sign + "\ufe0f",
    lambda card: suit_of(card).letter + rank_name(rank_of(card)),
    lambda card: f"{rank_of(card)}{suit_of(card).letter}",
)
_MARKS = ("?", "??", "--", "##", "xx", "XX", "*", "[]", "[XX]", "(?)", "▒▒")
_KNOWN = ("({})", "<{}>", "-{}", "[{}]")
_LABELS = ("{}: ", "{}:", "Column {}: ", "col {}: ", "{}. ", "{}) ", "Pile {} = ", "- {}: ", "{} ")


@cache
def _won_games(variant, suits):
    """Every position of a won game, but for the last."""
    proof = shipped_deals(variant, suits)[0]
    start = Game.new(variant, suits, proof.seed)
    return [game.position for game in accumulate(read_line(proof.line), Game.play, initial=start)][
        :-1
    ]


def in_suits(position, suits):
    """The same table, with its spades, hearts and so on changed to these suits."""

    def change(pile):
        return tuple(make_card(rank_of(card), suits[suit_of(card)]) for card in pile)

    return replace(
        position,
        face_down=tuple(map(change, position.face_down)),
        face_up=tuple(map(change, position.face_up)),
        stock=change(position.stock),
        removed=tuple(suits[suit] for suit in position.removed),
    )


def any_position(chance):
    """An opening or a later position of any game, in any suits."""
    variant, suits = chance.choice(list(VARIANTS.values())), chance.choice(SUIT_COUNTS)
    if chance.random() < 0.3 or not shipped_deals(variant, suits):
        seed = chance.choice(["seed:", "pysol:"]) + str(chance.randrange(1, 10**6))
        position = Game.new(variant, suits, seed).position
    else:
        position = chance.choice(_won_games(variant, suits))
    black, red = [Suit.SPADES, Suit.CLUBS], [Suit.HEARTS, Suit.DIAMONDS]
    for colour in (black, red):
        chance.shuffle(colour)
    return in_suits(position, chance.choice([[black[0], *red, black[1]], [red[0], *black, red[1]]]))


@dataclass
class Written:
    lines: list[str]
    form: str
    is_all_known: bool
    states_facts: bool

    @property
    def text(self):
        return "\n".join(self.lines)


def write(position, chance: random.Random, *, states_facts=None):
    form, name = chance.choice(FORMS), chance.choice(_CARDS)
    is_all_known = chance.random() < 0.4
    states_facts = chance.random() < 0.5 if states_facts is None else states_facts
    if position.suits == 1 and chance.random() < 0.2 and suit_of(max(position.face_up)[0]) == 0:
        name = lambda card: rank_name(rank_of(card))  # noqa: E731
    hide, mark = chance.choice(_KNOWN).format, chance.choice(_MARKS)
    counted = chance.choice(["({} down)", "({} face-down cards)", "{} hidden", "{}x?"])
    marks = chance.choice(
        [lambda count: [mark] * count] * 3
        + [lambda count: ["?" * count], lambda count: [counted.format(count)]] * (form not in GRIDS)
    )
    piles = [
        ([hide(name(card)) for card in down] if is_all_known else marks(len(down)) if down else [])
        + [name(card) for card in up]
        for down, up in zip(position.face_down, position.face_up, strict=True)
    ]
    has_suits = name(1) not in "A1"
    lines = _grid(piles, form, chance) if form in GRIDS else _piles(piles, form, chance, has_suits)
    if is_all_known and position.stock:
        lines = _with_stock(lines, list(map(name, position.stock)), len(piles), chance)
    if states_facts or position.variant == RELAXED:
        facts = _facts(position, chance, has_suits) if states_facts else ["relaxed"]
        lines = [*facts, *lines] if chance.random() < 0.5 else [*lines, *facts]
    return Written(lines, form, is_all_known, states_facts)


def _piles(piles, form, chance, has_suits):
    between, empty = chance.choice([" ", " ", ", ", "  ", ","]), chance.choice(["-", "empty", "--"])
    texts = [between.join(pile) or empty for pile in piles]
    if form == "lines":
        start = chance.choice(["", "", ": "])
        return [start + text for text in texts]
    numbers = [str(number + 1) for number in range(len(piles))]
    tenth_as_zero = ["0" if number == "10" else number for number in numbers]
    numbers = chance.choice([numbers, numbers, tenth_as_zero, ["0", *numbers[:-1]]])
    numbered = list(zip(numbers, texts, strict=True))
    if form == "one line":
        return [chance.choice([" ", "; ", " | "]).join(f"{n}: {text}" for n, text in numbered)]
    if form == "headings":
        return [line for n, text in numbered for line in (f"Column {n}:", text)]
    label = chance.choice(_LABELS if has_suits else _LABELS[2:-1])
    return [label.format(n) + text for n, text in numbered]


def _grid(piles, form, chance):
    if chance.random() < 0.5:
        piles = [pile or ["--"] for pile in piles]
    rows = list(zip_longest(*piles, fillvalue=""))
    if chance.random() < 0.4:
        rows.insert(0, [str(number + 1) for number in range(len(piles))])
    if form == "spaces":
        width = max(len(cell) for row in rows for cell in row) + chance.choice([1, 2])
        pad = chance.choice([str.ljust, str.rjust])
        # An emoji's selector takes no room.
        cells = [[pad(cell, width + cell.count("\ufe0f")) for cell in row] for row in rows]
        return ["".join(row).rstrip() for row in cells]
    if form == "bars":
        return [f"| {' | '.join(row)} |" for row in rows]
    return [{"tabs": "\t", "commas": chance.choice(",;")}[form].join(row) for row in rows]


def _with_stock(lines, cards, columns, chance):
    size = chance.choice([len(cards), columns])
    rows = [" ".join(cards[at : at + size]) for at in range(0, len(cards), size)]
    label = chance.choice(["stock: ", "Talon: ", "Deck: ", "STOCK ", f"Stock ({len(cards)}): "])
    labelled = [label + rows[0], *rows[1:]]
    return chance.choice(
        [
            [*lines, *labelled],
            [*lines, "", *rows],
            [*lines, "", label, *rows],
            [*labelled, *[""] * (len(rows) > 1), *lines],
            [*lines, *(f"Deal {number}: {row}" for number, row in enumerate(rows, 1))],
        ]
    )


def _facts(position, chance, has_suits):
    view = position.view()
    variant = chance.choice([view.variant.key, view.variant.name])
    suits = chance.choice(["{} suits", "suits: {}", "{}-suit"]).format(view.suits)
    deals = chance.choice(["deals: {}", "{} deals left", "Deals left {}"]).format(view.deals_left)
    gone = chance.choice(
        ["{0.letter}", "{0.sign}", "{0.name}", "K{0.letter}"] if has_suits else "K"
    )
    runs = [gone.format(suit) for suit in view.removed]
    done = [f"done: {' '.join(runs) or 0}"]
    slots = [f"[A{suit.letter}]" for suit in view.removed] + ["[]"] * view.variant.runs
    if has_suits and chance.random() < 0.3:
        done = ["Foundations", " ".join(slots[: view.variant.runs])]
    said = [variant, suits, deals]
    return (said if chance.random() < 0.5 else [", ".join(said)]) + done
