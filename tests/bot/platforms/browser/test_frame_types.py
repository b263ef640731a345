"""The page's TypeScript types of the frames, which are made from the Python classes."""

import pytest

from bot.page import frames
from bot.platforms.browser.tooling.frame_types import DECLARATIONS, TYPES, declarations


class WaveAnswer(frames.Answer):
    seen_by: list[str]


class WaveRequest(frames.PageRequest):
    answer_type = WaveAnswer

    times: int = 1
    """How often."""


class TableJson(frames.JsonPart):
    legs: int


def test_the_committed_types_are_up_to_date():
    assert DECLARATIONS.read_text(encoding="utf-8") == declarations(TYPES), "run `make frames`"


def test_a_request_is_declared_with_its_answer_and_read_by_a_decoder_that_lists_it():
    text = declarations([WaveRequest])
    for line in ("wave: WaveRequest;", "wave: WaveAnswer;", "seenBy: string[];"):
        assert line in text
    assert "/** How often. */\n  times?: number;" in text
    wave = '{"type": "wave", "id": "a"}'
    assert frames.FrameDecoder([WaveRequest]).decode(wave) == WaveRequest(id="a")
    with pytest.raises(frames.BadFrameError):
        frames.FrameDecoder([]).decode(wave)


def test_two_classes_cannot_share_a_name():
    with pytest.raises(ValueError, match="both be called Table"):
        declarations([frames.TableJson, TableJson])
