"""What a player is told of their place when a ranked game ends."""

from bot.play import PlayDaily
from engine.lines import read_line
from tests.support.acting import MEMBER
from tests.support.tables import played


async def test_a_ranked_game_ends_with_its_place_par_and_streak(ann, bob, known_deal):
    for player in (ann, bob):
        await player.do(PlayDaily(MEMBER))
    await ann.win()
    placing = (await bob.win(detour=True)).game.placing
    assert (placing.place, placing.entrants, placing.streak) == (2, 2, 1)
    assert (placing.ahead.entry.name, placing.ahead.entry.result.moves) == ("Ann", 124)
    saved = await bob.saved()
    proof = read_line(saved.proof)
    assert played(saved.game.restart(), proof).won
    assert placing.par == len(proof)
