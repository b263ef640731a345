"""Each language's own words for what can be typed, beside the English ones that always work."""

import re
import unicodedata
from functools import cache

from bot.wording.languages import N_, _, present_language, speaking

# A catalogue translates each of these as a list of single words, with spaces between them.
_TYPED = (
    N_("deal (typed)"),
    N_("hint (typed)"),
    N_("undo (typed)"),
    N_("redo (typed)"),
    N_("collect (typed)"),
    N_("to (typed)"),
    N_("onto (typed)"),
    N_("yes (typed)"),
    N_("no (typed)"),
    N_("new (typed)"),
    N_("board (typed)"),
    N_("suits (typed)"),
    N_("one (typed)"),
    N_("two (typed)"),
    N_("four (typed)"),
    N_("spider (typed)"),
    N_("random (typed)"),
    N_("standard (typed)"),
    N_("text (typed)"),
    N_("picture (typed)"),
    N_("light (typed)"),
    N_("dark (typed)"),
    N_("contrast (typed)"),
    N_("theme (typed)"),
    N_("colours (typed)"),
    N_("on (typed)"),
    N_("off (typed)"),
    N_("at (typed)"),
    N_("start (typed)"),
    N_("end (typed)"),
    N_("cancel (typed)"),
    N_("extend (typed)"),
    N_("race (typed)"),
    N_("knockout (typed)"),
    N_("hints (typed)"),
    N_("moves (typed)"),
    N_("score (typed)"),
    N_("time (typed)"),
    N_("minutes (typed)"),
    N_("hours (typed)"),
    N_("days (typed)"),
    N_("weekly (typed)"),
    N_("tomorrow (typed)"),
    N_("week (typed)"),
    N_("all (typed)"),
    N_("season (typed)"),
    N_("world (typed)"),
    N_("calendar (typed)"),
    N_("duel (typed)"),
    N_("easy (typed)"),
    N_("medium (typed)"),
    N_("hard (typed)"),
    N_("chance (typed)"),
    N_("wins (typed)"),
    N_("contests (typed)"),
    N_("starred (typed)"),
    N_("page (typed)"),
)

# Only the last alternative is translated. The others are matched so as to be left alone.
_SEED_OR_WORD = re.compile(
    r"""«.*» | ["“”„].*["“”]                         # a seed in quotation marks
      | \b(?:seed|pysol) \s*:\s* \S*                 # a seed of one word
      | \S* [/_] \S*                                 # a time zone, a command or a link
      | (?P<word>[^\W\d_]+) (?![^\W\d_]|[♠♥♦♣])      # a whole word, unless it is a card's letter
    """,
    re.IGNORECASE | re.VERBOSE,
)


def in_english(text: str) -> str:
    """Replace each typed word of the present language with the English one that commands read."""
    known = _vocabulary(present_language())

    def translate(match: re.Match[str]) -> str:
        return known.get(_spelling(match["word"] or ""), match[0])

    return _SEED_OR_WORD.sub(translate, text) if known else text


def _spelling(word: str) -> str:
    """Drop a word's case and its accents, which are often left out on a phone."""
    letters = unicodedata.normalize("NFD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _vocabulary(language: str) -> dict[str, str]:
    with speaking(language):
        translated = {entry.split()[0]: _(entry) for entry in _TYPED if _(entry) != entry}
    return {_spelling(word): ours for ours, words in translated.items() for word in words.split()}
