import pytest

from engine.moves import DEAL, Collect, Move
from engine.position import Step
from engine.saving.steps import read_step, step_word


@pytest.mark.parametrize(
    ("step", "word"),
    [
        (Step(Move(0, 12, 13), 0, ((12, True), (0, False))), "0cdRcT0"),
        (Step(DEAL, 10), "Da"),
        (Step(Collect(3)), "C3"),
        (Step(Move(0, 3, 20)), "03(20)"),
        (Step(Move(16, 1, 104), 0, ((16, False),)), "(16)1(104)T(16)"),
        (Step(DEAL, 17), "D(17)"),
    ],
)
def test_a_step_of_any_size_reads_back_and_small_ones_are_written_as_released(step, word):
    assert step_word(step) == word
    assert read_step(word) == step


@pytest.mark.parametrize("word", ["", "01", "0123", "C", "011T", "(1"])
def test_a_broken_word_is_refused(word):
    with pytest.raises(ValueError, match="not an action"):
        read_step(word)
