"""Seeded positions of every game, in every form and spelling, and with every kind of slip."""

import random
import re
from collections import Counter

import pytest

from engine.any_game import Fault, PositionError, each_game
from engine.cards import card_code, suit_of
from engine.pasting.written_cards import read_words
from engine.variants import SPIDERETTE, WISP
from tests.engine.pasting.writing import GRIDS, SENTENCES, any_position, write

BATCHES, EACH = range(2), 100


def cases(batch, share=1, **options):
    for seed in range(batch * EACH, (batch + 1) * EACH, share):
        chance = random.Random(seed)
        position = any_position(chance)
        yield position, write(position, chance, **options), chance


def outcome(text):
    """The table, or the error."""
    try:
        return next(each_game(text.encode()))
    except PositionError as error:
        return error


def is_true_of(error, position, written):
    """Whether a text that is right, but leaves something out, may be refused for this cause."""
    view = position.view()
    is_numbered = written.form in ("numbered", "one line", "headings")
    has_unwritten_end = written.form in GRIDS and not view.face_up[-1]
    could_be_wider = written.form in GRIDS and view.gaps and view.variant.columns == 7
    causes = {
        # Thirteen columns look the same with three decks or four.
        Fault.HOW_MANY_DEALS: view.variant.columns == 13 and not written.states_facts,
        Fault.WHICH_RUNS: view.suits > 1 and view.removed and not written.states_facts,
        Fault.COLUMN_COUNT: has_unwritten_end
        or (written.form == "spaces" and 2 * len(view.gaps) + 1 >= len(view.face_up)),
        Fault.WRONG_TOTAL: not written.states_facts and error.runs == len(view.removed) > 0,
        Fault.TWO_READINGS: has_unwritten_end
        or could_be_wider
        or (not is_numbered and not any(view.face_down))
        or (written.form not in GRIDS and max(view.face_down) <= 3),
    }
    return causes.get(error.fault)


def assert_is_the_same_table(table, position, written):
    got, view = table.game.position, position.view()
    if written.states_facts:
        assert got.view() == view, written.text
    # What was not said may be taken for anything that the cards allow, and nothing else may differ.
    columns = min(got.variant.columns, view.variant.columns)
    assert got.face_up[:columns] == view.face_up[:columns], written.text
    assert got.view().face_down[:columns] == view.face_down[:columns], written.text
    assert got.view().stock == view.stock, written.text
    if got.variant != view.variant:
        is_look_alike = {got.variant, view.variant} == {SPIDERETTE, WISP}
        assert is_look_alike or not any(view.face_up[columns:]), written.text
    if got.suits != view.suits:
        assert len({suit_of(card) for pile in view.face_up for card in pile}) <= 2, written.text
    if written.is_all_known:
        assert (got.face_down[:columns], got.stock) == (
            position.face_down[:columns],
            position.stock,
        )
        assert not table.unknown


@pytest.mark.parametrize("batch", BATCHES)
def test_it_reads_back_as_the_same_table_or_is_refused_for_a_true_cause(batch):
    refused = 0
    for position, written, _chance in cases(batch):
        result = outcome(written.text)
        if isinstance(result, PositionError):
            assert is_true_of(result, position, written), f"{result!r}\n{written.text}"
            refused += 1
        else:
            assert_is_the_same_table(result, position, written)
    assert refused < EACH / 5


@pytest.mark.parametrize("batch", BATCHES)
def test_other_text_and_invisible_characters_change_nothing(batch):
    for _position, written, chance in cases(batch):
        lines = written.lines.copy()
        for sentence in chance.sample(SENTENCES, 3):
            lines.insert(chance.randint(0, len(lines)), sentence)
        letters = list(
            chance.choice(["\n", "\r\n", "\u2028"]).join(lines).replace(" ", chance.choice(" \xa0"))
        )
        for invisible in "\u200b\u200e\u2060\ufeff\xad":
            letters.insert(
                chance.choice([n for n, c in enumerate(letters) if c != "\n"]), invisible
            )
        text = "".join(letters)
        clean, result = outcome(written.text), outcome(text)
        if isinstance(clean, PositionError):
            assert getattr(result, "fault", None) is clean.fault, text
        else:
            assert result == clean, text


def face_up_cards(table):
    return Counter(card for pile in table.game.position.face_up for card in pile)


def slips(written, position, chance):
    """Texts with one extra, missing or garbled card or line. Each names the line that it is on."""
    has_cards = [
        (at, words)
        for at, line in enumerate(written.lines)
        if (words := [w for w in read_words(line)[0] if w.card and not w.lacks_suit])
        and not re.match(r"done|\[A.\]( \[.{0,2}\])*$", line)
        and "\ufe0f" not in line
    ]
    card = card_code(max(position.face_up)[0])
    for extra in (card, f"Waste: {card} {card}", f"and I also have the {card} somewhere"):
        at = chance.randint(0, len(written.lines))
        yield [*written.lines[:at], extra, *written.lines[at:]], at + 1, extra != card
    if has_cards:
        at, words = chance.choice(has_cards)
        line, word = written.lines[at], chance.choice(words)
        before, after = line[: word.start], line[word.start + len(word.text) :]
        changes = ["", f"{word.text} {word.text}", "1O", "Z♠", f"{word.text}{word.text[-1]}z"]
        for change in changes:
            changed = before + change.ljust(len(word.text)) + after
            yield (
                [*written.lines[:at], changed, *written.lines[at + 1 :]],
                at + 1,
                change[:1] in "1Z" and change in changes[2:],
            )
        yield [*written.lines[:at], *written.lines[at + 1 :], "thanks"], at + 1, False
        yield [*written.lines[: at + 1], *written.lines[at:]], at + 1, False


@pytest.mark.parametrize("batch", BATCHES)
def test_a_slip_never_reads_back_as_the_table_without_it(batch):
    for position, written, chance in cases(batch, 4, states_facts=batch % 2 == 0):
        clean = outcome(written.text)
        for lines, line, must_be_named in slips(written, position, chance):
            text = "\n".join(lines)
            result = outcome(text)
            if must_be_named:
                assert line in getattr(result, "lines", ()), f"{result!r}\n{text}"
            elif not isinstance(result, PositionError):
                assert result != clean, text
                # With the counts given, only a stock that is left out whole still makes a table.
                assert not written.states_facts or result.unknown != clean.unknown, text
