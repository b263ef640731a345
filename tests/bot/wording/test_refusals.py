"""What a refusal says. Other tests name the `Reason`, and leave its words to these."""

import pytest

from bot.play import Reason
from engine.variants import WISP
from tests.support.internals import sentence_for
from tests.support.tables import whole_table


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        (Reason.ATTEMPT_OVER, "attempt is over"),
        (Reason.ATTEMPT_USED, "one attempt"),
        (Reason.BAD_LINK_CODE, "wrong or used up"),
        (Reason.CARDS_HIDDEN, "once every card"),
        (Reason.CARDS_UNKNOWN, "needs every card"),
        (Reason.GAME_OVER, "over"),
        (Reason.GROUP_BUSY, "already on"),
        (Reason.HINTS_OFF, "off"),
        (Reason.NEWER_RECORD, "A newer version"),
        (Reason.NOT_ADMIN, "admin"),
        (Reason.NOT_A_GROUP, "in a group"),
        (Reason.NOT_IN_A_PUZZLE, "not for puzzles"),
        (Reason.NOT_IN_THIS_ROUND, "out of this knockout"),
        (Reason.NOT_MEMBER, "only for members"),
        (Reason.NOT_ORGANISER, "its starter, or an admin of its first group"),
        (Reason.NOT_RESIGNED, "no resignation"),
        (Reason.NO_GAME, "/new"),
        (Reason.NO_RESTART, "one attempt"),
        (Reason.NO_SUCH_DAY, "closed days"),
        (Reason.NO_TOURNAMENT, "No tournament"),
        (Reason.OUT_OF_DATE, "table changed"),
        (Reason.RACE_OVER, "race is over"),
        (Reason.SEARCH_FAILED, "ran out"),
        (Reason.SECRET, "waits for the close"),
        (Reason.TOO_EARLY_TO_REPLAY, "still on"),
        (Reason.TOO_EARLY_TO_REVIEW, "after the game"),
        (Reason.TOO_LATE_TO_JOIN, "too late"),
        (Reason.TOO_LONG, "longer than 14 days"),
        (Reason.TOO_MANY_PLAYERS, "All 16 places are taken"),
        (Reason.TOO_MANY_REQUESTS, "over 16"),
        (Reason.TOO_MANY_SEARCHES, "too many"),
        (Reason.TOO_MANY_STARTS, "16 tournaments a day"),
        (Reason.WORKERS_BUSY, "Too many"),
    ],
)
def test_a_reason_is_put_into_words(reason, words):
    assert words in sentence_for(reason, limit=16)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("/move 1 3 2", "8♠ and 7♥ in column 1"),
        ("/move 3 2", "4♦ can't go on 9♥ in column 2"),
        ("/move 3 9", "no column 9"),
        ("/move 2 2", "Column 2"),
        ("/move 4 2", "Column 4 is empty"),
        ("/move 2 4 5", "1 card face up"),
        ("/move sideways", "“sideways”"),
        ("/move 37 2", "“3 7; 2” or “3 7 x2”"),
        ("/move " + "1" * 600, "limit of 500"),
        ("/move " + "u," * 51, "at most 50"),
        ("/deal", "columns 4, 5 are empty"),
        ("/undo", "nothing to undo"),
        ("/redo", "nothing to redo"),
        ("/collect", "by themselves"),
    ],
)
async def test_a_refused_move_names_its_cause_shows_an_example_and_costs_nothing(chat, text, named):
    ann = chat.person()
    await ann.give(
        whole_table("8S 7H", "9H", "4D", "", "", "KD", stock="2S", rest="KH", variant=WISP)
    )
    before = await ann.saved()
    answer = await ann.say(text)
    assert named in answer.text
    assert "/" in answer.text.rpartition("; try")[2]
    assert "\n" not in answer.text
    assert await ann.saved() == before
