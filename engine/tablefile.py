"""The table file: JSON in and out. The format is described in docs/command-line.md."""

import difflib
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from statistics import median_low
from typing import Any

from engine.cards import (
    Card,
    Pile,
    Suit,
    card_code,
    parse_card,
    suits_of_game,
    whole_deck,
    whole_run,
)
from engine.errors import BadSeedError
from engine.game import MAX_MOVES, Game
from engine.json_text import (
    FieldError,
    OtherFileError,
    TableFileError,
    excerpt,
    json_values,
    line_at,
)
from engine.moves import DEAL, Action, Collect, Move
from engine.pasting.completing import complete
from engine.pasting.sketches import Facts, Sketch, WrittenCard
from engine.pasting.written_cards import cards_in_text, plain_text, read_words
from engine.position import Position
from engine.scoring import Scoring
from engine.seeds import MAX_SEED_LENGTH, deal_table, normal_seed
from engine.variants import SUIT_COUNTS, VARIANTS, Variant

MAX_FILE_BYTES = 10_000_000
_BINARY = re.compile("[\0-\x08]")
_MAX_MISSPELT_LENGTH = 14
_MAX_FIELDS_SPELLCHECKED = 50
_MOVES = re.compile(r'\[\d+, \d+, \d+\]|\["deal"')
_FIELDS = ("variant", "suits", "seed", "scoring", "columns", "face_down", "stock", "moves")


@dataclass(frozen=True, slots=True)
class Table:
    game: Game
    """The game at its opening, before any of the moves."""
    moves: tuple[Action, ...] = ()
    unknown: tuple[int, ...] = ()
    """The hidden places that hold only placeholders. See `engine.pasting.unknown_cards`."""


def action_json(action: Action) -> object:
    if isinstance(action, Move):
        return [action.source + 1, action.target + 1, action.count]
    return ["collect", action.column + 1] if isinstance(action, Collect) else "deal"


def write_table(game: Game) -> str:
    """Write one line of JSON: the opening table, and the moves that were not undone."""
    start = game.opening
    piles = zip(start.face_down, start.face_up, strict=True)
    table = {
        "variant": start.variant.key,
        "suits": start.suits,
        "seed": game.seed,
        "scoring": None if game.scoring is Scoring.STANDARD else game.scoring.value,
        "columns": [[card_code(card) for card in down + up] for down, up in piles],
        "face_down": [len(pile) for pile in start.face_down],
        "stock": [card_code(card) for card in start.stock],
        "moves": [action_json(action) for action in game.actions()] or None,
    }
    return json.dumps({k: v for k, v in table.items() if v is not None}, separators=(",", ":"))


def read_tables(data: bytes) -> list[Table]:
    """Read one object, an array of them, or JSON Lines."""
    return list(each_table(data))


def each_table(data: bytes, *, may_be_unknown: bool = False) -> Iterator[Table]:
    """Read a file's tables, each only when it is asked for.

    Raises TableFileError, or PositionError for a table whose unknown cards cannot be filled in.
    """
    yield from each_table_in_text(decode(data), may_be_unknown=may_be_unknown)


def decode(data: bytes) -> str:
    """Decode a UTF-8, UTF-16 or UTF-32 file. Raises TableFileError if it is too big or not text."""
    if len(data) > MAX_FILE_BYTES:
        raise TableFileError(f"the file is over the limit of {MAX_FILE_BYTES // 10**6} MB")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if _BINARY.search(data.decode("latin-1")):
            raise OtherFileError from None
        line = data.count(b"\n", 0, error.start) + 1
        raise TableFileError("this is not UTF-8 text; save the file as UTF-8", line) from None
    if _BINARY.search(text):
        raise OtherFileError
    # Files that were joined end to end can have a byte-order mark at the start of any line.
    return re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").replace("\xa0", " ")


def each_table_in_text(text: str, *, may_be_unknown: bool = False) -> Iterator[Table]:
    """Like `each_table`, for text that `decode` returned."""
    is_empty = True
    for value, start, end in json_values(text):
        try:
            yield _read_table(value, may_be_unknown)
            is_empty = False
        except FieldError as error:
            at = start
            for clue in error.near:
                spelled = re.escape(json.dumps(clue, ensure_ascii=False))
                found = re.compile(spelled, re.IGNORECASE).search(text, at, end)
                at = found.start() if found else at
            raise TableFileError(str(error), line_at(text, at)) from None
    if is_empty:
        raise TableFileError("the file holds no table")


def _read_table(fields: object, may_be_unknown: bool) -> Table:
    if not isinstance(fields, dict):
        raise OtherFileError
    _check_other_fields(fields)
    variant = VARIANTS[_choice(fields, "variant", list(VARIANTS))]
    suits = int(_choice(fields, "suits", [str(count) for count in SUIT_COUNTS]))
    scoring = Scoring(_choice({"scoring": "standard"} | fields, "scoring", list(Scoring)))
    seed = _seed(fields["seed"]) if fields.get("seed", "") != "" else None
    unknown_places: tuple[int, ...] = ()
    if seed and not fields.keys() & {"columns", "face_down", "stock"}:
        position = deal_table(variant, suits, seed)
    elif may_be_unknown and _has_unknown_card(fields):
        position, unknown_places = complete(_sketch(fields, variant, suits))
    else:
        position = _position(fields, variant, suits)
    if seed and "columns" in fields:
        dealt = deal_table(variant, suits, seed)
        if dealt.view() != position.view() if unknown_places else dealt != position:
            cause = f'"seed" is {excerpt(seed)}, which deals other cards than these; remove it'
            raise FieldError(f'{cause}, or "columns", "face_down" and "stock"', "seed")
        seed = None if unknown_places else seed
    moves = _list(fields, "moves") if "moves" in fields else []
    if len(moves) > MAX_MOVES:
        raise FieldError(f"a table may have at most {MAX_MOVES} moves", "moves")
    actions = tuple(_action(move, number) for number, move in enumerate(moves, 1))
    if actions and unknown_places:
        raise FieldError('a table with unknown cards can have no "moves"', "moves")
    return Table(Game.from_table(position, scoring, seed), actions, unknown_places)


def _check_other_fields(fields: dict[str, Any]) -> None:
    """Other programs may add fields of their own, but none may hold what we would then miss."""
    others = {name: value for name, value in fields.items() if name not in _FIELDS}
    short = (name for name in others if len(name) <= _MAX_MISSPELT_LENGTH)
    for name in islice(short, _MAX_FIELDS_SPELLCHECKED):
        for meant in difflib.get_close_matches(name, _FIELDS, n=1, cutoff=0.8):
            if meant not in fields and fields.keys() & {"variant", "suits"}:
                raise FieldError(f'unknown field {excerpt(name)}; is it "{meant}"?', name)
    has_our_variant = str(_integer_or_word(fields.get("variant"))) in VARIANTS
    if others and not has_our_variant and "face_down" not in fields:
        raise OtherFileError
    for name, value in others.items():
        text = json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else ""
        has_cards = len(cards_in_text(text or str(value))) > (not text)
        if has_cards or ("moves" not in fields and _MOVES.search(text)):
            cause = f"unknown field {excerpt(name)}, whose cards or moves would be left out"
            raise FieldError(f"{cause}; the fields are {', '.join(_FIELDS)}", name)


def _field(fields: dict[str, Any], name: str) -> Any:
    if name not in fields:
        raise FieldError(f'the table has no "{name}"')
    return fields[name]


def _choice(fields: dict[str, Any], name: str, choices: list[str]) -> str:
    value = _field(fields, name)
    word = str(_integer_or_word(value))
    if word not in choices:
        raise FieldError(f'"{name}" is {excerpt(value)}; use one of {", ".join(choices)}', name)
    return word


def _list(fields: dict[str, Any], name: str, length: int | None = None) -> list[Any]:
    value = _field(fields, name)
    if not isinstance(value, list):
        raise FieldError(f'"{name}" must be a list, not {excerpt(value)}', name)
    if length is not None and len(value) != length:
        cause = f'"{name}" has {len(value)} entries, but this variant has {length} columns'
        raise FieldError(cause, name)
    return value


def _integer(value: object) -> int | None:
    """Read 3, 3.0 or "3" as an integer, and anything else as None."""
    match = re.fullmatch(r"\s*+(-?\d{1,9})(\.0+)?\s*+", str(value))
    return int(match[1]) if match else None


def _integer_or_word(value: object) -> int | str:
    number = _integer(value)
    return str(value).strip().lower() if number is None else number


def _seed(value: object) -> str:
    try:
        if isinstance(value, str) or type(value) is int:
            return normal_seed(str(value))
    except BadSeedError:
        pass
    raise FieldError(
        f'"seed" is {excerpt(value)}; use "seed:TEXT" (up to {MAX_SEED_LENGTH} characters) '
        'or "pysol:N" (N from 1)',
        "seed",
    )


def _pile(values: object, field: str, place: str) -> Pile:
    if not isinstance(values, list):
        raise FieldError(f"{place} must be a list of cards, not {excerpt(values)}", field)
    cards = []
    for value in values:
        try:
            cards.append(parse_card(plain_text(str(value))))
        except ValueError:
            cause = f'{excerpt(value)} in {place} is not a card; write it like "9S", "TH" or "AD"'
            raise FieldError(cause, field, value) from None
    return tuple(cards)


def _position(fields: dict[str, Any], variant: Variant, suits: int) -> Position:
    down, up = [], []
    columns, depths = (_list(fields, name, variant.columns) for name in ("columns", "face_down"))
    for number, (cards, written) in enumerate(zip(columns, depths, strict=True), 1):
        pile = _pile(cards, "columns", f"column {number}")
        depth = _depth(written, number, 0, len(pile))
        down.append(pile[:depth])
        up.append(pile[depth:])
    stock = _pile(_list(fields, "stock"), "stock", "the stock")
    position = Position(variant, suits, tuple(down), tuple(up), stock)
    return replace(position, removed=_missing_runs(position))


def _depth(value: object, column: int, least: int, cards: int) -> int:
    """Read how many of a column's cards are face down."""
    depth, most = _integer(value), max(cards - 1, 0)
    if depth is None or not min(least, most) <= depth <= most:
        cause = f'"face_down" is {excerpt(value)} for column {column}'
        raise FieldError(f"{cause}; use {min(least, most)} to {most}", "face_down")
    return depth


def _has_unknown_card(fields: dict[str, Any]) -> bool:
    piles = [*_list(fields, "columns"), _list(fields, "stock")]
    return any(isinstance(pile, list) and any(map(_is_unknown, pile)) for pile in piles)


def _is_unknown(value: object) -> bool:
    words, unread = read_words(str(value)[:9])
    is_one_mark = [(word.card, word.count) for word in words] == [(None, 1)] and words[0].signs < 4
    return value is None or (is_one_mark and not unread)


def _sketch(fields: dict[str, Any], variant: Variant, suits: int) -> Sketch:
    def cards(values: object, field: str, place: str) -> list[Card | None]:
        listed = values if isinstance(values, list) else _pile(values, field, place)
        return [None if _is_unknown(value) else _pile([value], field, place)[0] for value in listed]

    piles = []
    columns, depths = (_list(fields, name, variant.columns) for name in ("columns", "face_down"))
    for number, (values, written) in enumerate(zip(columns, depths, strict=True), 1):
        pile = cards(values, "columns", f"column {number}")
        depth = _depth(written, number, pile.count(None), len(pile))
        piles.append([WrittenCard(card, at < depth or not card) for at, card in enumerate(pile)])
    stock = [WrittenCard(card, True) for card in cards(fields["stock"], "stock", "the stock")]
    return Sketch(piles, stock, Facts(variant, suits))


def _missing_runs(position: Position) -> tuple[Suit, ...]:
    """Count whole runs that are absent as completed, and refuse any other wrong set of cards."""
    piles = (*position.face_down, *position.face_up, position.stock)
    present = Counter(card for pile in piles for card in pile)
    suits = suits_of_game(position.suits, present.elements())
    deck = whole_deck(position.variant.runs, suits)
    expected: Counter[Card] = Counter()
    removed: list[Suit] = []
    for suit in Suit:
        run = whole_run(suit)
        # Taking the median as the number of runs makes an error name the fewest cards.
        runs = min(median_low(present[card] for card in run), deck[run[0]])
        expected.update(run * runs)
        removed += [suit] * (deck[run[0]] - runs)
    faults = [
        f"{fault} {_card_list(cards)}"
        for fault, cards in (("missing", expected - present), ("too many of", present - expected))
        if cards
    ]
    if faults:
        game = f"{position.variant.key} with suits {''.join(suit.letter for suit in suits)}"
        raise FieldError(f"wrong cards for {game}: {'; '.join(faults)}")
    return tuple(removed)


def _card_list(cards: Counter[Card]) -> str:
    return ", ".join(
        card_code(card) + (f" ×{times}" if times > 1 else "")
        for card, times in sorted(cards.items())
    )


def _action(value: object, number: int) -> Action:
    parts = value if isinstance(value, list) else [value]
    match [_integer_or_word(part) for part in parts]:
        case ["deal"]:
            return DEAL
        case ["collect", int(column)]:
            return Collect(column - 1)
        case [int(source), int(target), int(count)]:
            return Move(source - 1, target - 1, count)
    raise FieldError(
        f'move {number} is {excerpt(value)}; use [from, to, cards], "deal" or ["collect", column]',
        "moves",
        value,
    )
