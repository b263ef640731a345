"""The words that choose a game, in any order: variant, suits, scoring and seed."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from bot.chat.choosing import Chosen
from bot.chat.command import Option, choices
from bot.chat.refusals import DeclinedError, unknown_words
from bot.wording.languages import N_, _
from bot.wording.quoting import plain
from bot.wording.refusals import explain
from engine.coaching import Grade
from engine.errors import BadSeedError
from engine.scoring import Scoring
from engine.seeds import normal_seed
from engine.variants import SUIT_COUNTS, VARIANTS, Variant

GAME_OPTIONS = (
    Option("variant", N_("Which game"), choices=tuple((v.name, v.key) for v in VARIANTS.values())),
    Option("suits", N_("More suits are harder"), choices=choices(*map(str, SUIT_COUNTS))),
    Option(
        "scoring",
        N_("How points are counted"),
        choices=tuple((s.title(), s) for s in Scoring),
        template="{} scoring",
    ),
    Option("seed", N_("Any text, or pysol:N, for a deal you can share"), template="«{}»"),
)

# A seed is one word unless it is in quotation marks, of any kind that a phone might type.
_SEED = re.compile(
    r"""(?: \b(?P<kind>seed|pysol) \s*:\s* )?
        (?: «(?P<field>.*)»                          # from a slash command's field
          | ["“”„](?P<quoted>[^"“”]*)["“”] )         # seed:"my deal", or only "my deal"
      | \b py[ ]?sol (?:[ ]?fc)? (?: \s*[:=：] | (?=\W*(?:game|ms|[\#№]|\d\d)) )
        \s* (?P<number> (?:game\s*)? (?:[\#＃№]\W?\s*)? (?:ms)?\d\S* )  # PySolFC: # 14934
      | \b(?P<word> (?:seed|pysol) \s*:\s* \S* )     # seed:picnic
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PRINTED_IN_QUOTES = re.compile(r'seed:(?:"([^"]*\s[^"]*)"|«(.*["“”„«»].*)»)')
"""A seed of several words as /score prints it, which may be pasted whole into a field."""
_FULL_NAMES = {
    r"\b(relaxed|gigantic) spider\b": r"\1",
    r"\bwill[ -]o['’]?[ -]the[ -]wisp\b": "wisp",
    r"[ -]?suits?\b|\bscoring\b": " ",
}
_NUMBERS = {"one": "1", "two": "2", "four": "4"}


@dataclass(slots=True)
class Choice:
    variant: Variant | None = None
    suits: int | None = None
    scoring: Scoring | None = None
    seed: str | None = None
    rest: list[str] = field(default_factory=list)
    """Words for the command itself to read."""


def read_choice(text: str, example: str, take: Callable[[str], str] = str) -> Choice:
    """Read the words that choose a game.

    ``take`` is given all but the seed, in lower case, and returns what it has no use for itself.
    """
    chosen, rest = Chosen(example), []
    choose = chosen.choose

    for match in _SEED.finditer(text):
        inner = match["field"] or match["quoted"] or ""
        if pasted := _PRINTED_IN_QUOTES.fullmatch(inner):
            inner = f"seed:{pasted[1] or pasted[2]}"
        written = match["word"] or (f"{match['kind']}:{inner}" if match["kind"] else inner)
        written = f"pysol:{match['number']}" if match["number"] else written
        try:
            choose("seed", normal_seed(written), written)
        except BadSeedError as error:
            raise DeclinedError(explain(error, None)) from None

    words = " ".join(unicodedata.normalize("NFKC", _SEED.sub(" ", text)).casefold().split())
    words = take(words)
    if odd := re.search(r"\S*\d,\d\S*", words):  # A comma between words would make "1,2h" two.
        raise unknown_words(odd[0], example)
    for pattern, short in _FULL_NAMES.items():
        words = re.sub(pattern, short, words)
    for word in words.replace(",", " ").rstrip(". ").split():
        number = _NUMBERS.get(word, word)
        if word in VARIANTS:
            choose("variant", VARIANTS[word], word)
        elif word in list(Scoring):
            choose("scoring", Scoring(word), word)
        elif number.isdecimal() and int(number) in SUIT_COUNTS:
            choose("suits", int(number), word)
        else:
            rest.append(word)
    return Choice(**chosen, rest=rest)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    return next(iter(difflib.get_close_matches(word, list(known), 1, 0.7)), "")


def unknown_word(word: str, choice: Choice, example: str) -> DeclinedError:
    near = did_you_mean(word, [*VARIANTS, *map(str, Scoring), *map(str, Grade)])
    if near and not choice.seed:
        text = _("I don't know “{word}”. Did you mean “{near}”? Or try {example}.")
    elif re.fullmatch(r"#?(ms)?\d{2,20}", word) and not choice.seed:
        text = _("If {word} is a deal's number in PySolFC, try {example}.")
        example = f"{example.split(' spider')[0]} pysol:{word}"
    elif word.isdecimal():
        text = _("A game has 1, 2 or 4 suits, not {word}; try {example}.")
    elif choice.seed:
        text = _('I don\'t know “{word}”, and a seed with spaces needs quotes; try seed:"my deal".')
    else:
        text = _("“{word}” is not a variant ({variants}) or a scoring ({scorings}); try {example}.")
    lists = {"variants": ", ".join(VARIANTS), "scorings": ", ".join(Scoring)}
    return DeclinedError(text.format(word=plain(word), near=near, example=example, **lists))
