"""Checking, solving, reviewing and replaying on Telegram and on Discord."""

from io import BytesIO

from PIL import Image

from bot.play import Reason
from engine.lines import read_line
from engine.variants import WISP
from tests.support.internals import shipped_deals
from tests.support.tables import played


async def test_check_offers_the_way_back_and_review_waits_for_the_end(world):
    ann = world.person()
    await ann.say("/new wisp 4 " + shipped_deals(WISP, 4)[0].seed)
    assert "Yes" in (await ann.say("/check")).text
    await ann.say("/move d d d d d")
    answer = await ann.say("/check")
    assert "can no longer be won" in answer.text
    await ann.tap(answer.last, "Go back")
    assert "Yes" in (await ann.say("/check")).text
    assert (await ann.say("/review")).refuses(Reason.TOO_EARLY_TO_REVIEW)
    await ann.say("/redo 5")
    await ann.say("/resign")
    review = (await ann.say("/review")).last
    assert "Accuracy" in review.text
    assert "par is" in review.text
    assert review.png
    assert "Assisted: 1" in (await ann.say("/stats")).text


async def test_solve_is_stepped_through_and_played(world):
    ann = world.person()
    await ann.say("/new wisp 2")
    board = (await ann.say("/solve")).last
    game, line = await ann.game(), read_line((await ann.saved()).solution)
    for label in ("▶", "⏩", "◀"):
        board = (await ann.tap(board, label)).last
    assert board.png == world.picture(played(game, line[:10]).view(), hint=line[10])
    assert await ann.game() == game
    await ann.tap(board, "Play to here")
    assert await ann.game() == played(game, line[:10])


async def test_a_finished_game_has_a_replay(world):
    ann = world.person()
    await ann.say("/new wisp seed:a")
    assert (await ann.say("/replay")).refuses(Reason.TOO_EARLY_TO_REPLAY)
    await ann.say("/move d d")
    gif = (await ann.tap((await ann.say("/resign")).last, "Replay")).last.file
    assert Image.open(BytesIO(gif)).n_frames == 3
