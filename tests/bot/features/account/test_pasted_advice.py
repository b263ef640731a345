"""A pasted table is no way to get advice on a ranked game, or free advice on any other."""

from dataclasses import replace

import pytest

from bot.play import (
    Check,
    EnterPuzzleRace,
    Hint,
    NewGame,
    OpenPuzzleRace,
    Permit,
    PlayDaily,
    Reason,
    Resign,
    Resume,
    StudyPosition,
    Uncounted,
)
from engine.game import Game
from engine.tablefile import Table
from engine.variants import SPIDER, WISP
from tests.support.acting import CLUB, MEMBER, start_tournament
from tests.support.contests import club
from tests.support.tables import reshuffled

ELSEWHERE = StudyPosition(Table(Game.new(SPIDER, 2, "elsewhere")))


def paste_of(position):
    return StudyPosition(Table(Game.from_table(position)))


async def test_a_dailys_text_board_gets_no_advice_and_is_not_posted(world):
    group, ann = club(world, "Ann")
    await ann.say("/daily", group)
    answer = await ann.paste((await ann.say("/board text")).text)
    assert answer.refuses(Reason.RANKED_GAME_ON)
    assert not any(message.png for message in answer.messages)


async def test_no_table_with_as_many_columns_is_taken_until_the_attempt_is_over_for_good(ann):
    daily = (await ann.do(PlayDaily(MEMBER))).ref
    assert await ann.refused(ELSEWHERE) is Reason.RANKED_GAME_ON
    await ann.do(StudyPosition(Table(Game.new(WISP, 2, "elsewhere"))))
    assert (await ann.do(Hint())).plan
    ann.ref = daily
    await ann.do(Resign())
    await ann.do(ELSEWHERE)
    assert (await ann.do(Hint())).plan
    ann.ref = daily
    assert await ann.refused(Resume()) is Reason.NOT_RESIGNED


async def test_a_table_that_was_pasted_earlier_waits_too(play, ann):
    pasted = (await ann.do(ELSEWHERE)).ref
    await ann.do(EnterPuzzleRace((await ann.do(OpenPuzzleRace(CLUB))).race.id))
    ann.ref = pasted
    for action in (Hint(), Check()):
        assert await ann.refused(action) is Reason.RANKED_GAME_ON
    game = await ann.look()
    assert (game.is_secret, game.allowed & {Permit.CHANCE, Permit.RANK_MOVES}) == (True, set())


@pytest.mark.parametrize("disguise", ["earlier", "mirrored", "other hidden cards"])
async def test_a_paste_of_their_own_table_is_a_hint_even_in_disguise(ann, disguise):
    await start_tournament(ann, [ann], hints=True)
    own = (await ann.deal(2)).ref
    game = await ann.game()
    now = game.position
    position = {
        "earlier": game.undo().position,
        "mirrored": replace(now, face_up=now.face_up[::-1], face_down=now.face_down[::-1]),
        "other hidden cards": reshuffled(now, 1),
    }[disguise]
    await ann.do(paste_of(position))
    ann.ref = own
    assert ((await ann.look()).uncounted_because, (await ann.game()).hints) == (Uncounted.HINTED, 1)


async def test_a_table_from_elsewhere_costs_their_casual_game_nothing(ann):
    own = (await ann.do(NewGame())).ref
    for number in range(50):
        await ann.do(paste_of(Game.new(SPIDER, 1, str(number)).position))
    ann.ref = own
    assert (await ann.look()).counts_for_records
