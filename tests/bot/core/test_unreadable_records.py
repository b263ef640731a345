"""Games that are damaged, or that a later version saved."""

import pytest

from bot.play import MakeMoves, NewGame, Reason
from engine.moves import DEAL
from tests.support.internals import GameRecord


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game["table"].update(format=2, variant="scorpion", history="D S3"),
        lambda game: game["table"].update(format=99),
        lambda game: game.update(format=4, side="shared"),
        lambda game: game.update(format=99),
    ],
    ids=["table with news", "table", "record with news", "record"],
)
async def test_a_game_of_a_newer_format_is_left_alone_and_never_taken_for_damaged(
    store, ann, change
):
    await ann.do(NewGame(seed="a"))
    await ann.deal()
    record = GameRecord(store, ann.user.key, ann.ref.id)
    await record.change(change)
    before = await record.read()
    assert (await ann.look()).reason is Reason.NEWER_RECORD
    assert await ann.refused(MakeMoves([DEAL])) is Reason.NEWER_RECORD
    assert await ann.refused(NewGame()) is Reason.WOULD_DROP_GAME
    await ann.do(NewGame(drop=True))
    assert (await ann.tally()).played == 1
    assert await record.read() == before
    assert await record.set_aside() == []


@pytest.mark.logs_errors
@pytest.mark.parametrize("damage", [b"\xff{", b'{"format":1,"id":"a","table":{"format":1}}'])
async def test_a_damaged_game_is_set_aside_and_logged(store, ann, caplog, damage):
    await ann.do(NewGame())
    record = GameRecord(store, ann.user.key, ann.ref.id)
    await record.write(damage)
    assert await ann.refused(MakeMoves([DEAL])) is Reason.NO_GAME
    await ann.do(NewGame())
    assert await record.set_aside() == [damage]
    assert f"{record.name} of {record.space}" in caplog.text
