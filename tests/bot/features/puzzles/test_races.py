"""A group's race on one puzzle."""

from bot.play import EnterPuzzleRace, Forget, NextPuzzle, OpenPuzzleRace, Reason
from tests.support.acting import CLUB
from tests.support.contests import DAY
from tests.support.internals import puzzle_racers


async def test_all_get_one_puzzle_for_a_day(ann, bob, cy, clock):
    race = (await ann.do(OpenPuzzleRace(CLUB))).race
    views = [(await player.do(EnterPuzzleRace(race.id))).view for player in (ann, bob)]
    assert views[0] == views[1]
    await clock.advance(DAY)
    assert await cy.refused(EnterPuzzleRace(race.id)) is Reason.RACE_OVER


async def test_a_player_who_is_forgotten_leaves_the_race(play, ann, bob, cy):
    race = (await ann.do(OpenPuzzleRace(CLUB))).race
    for player in (ann, bob, cy):
        await player.do(EnterPuzzleRace(race.id))
    await bob.do(Forget())
    assert await puzzle_racers(play, race.id) == ["Ann", "Cy"]


async def test_their_own_puzzle_waits_while_they_race(ann, bob):
    own = (await ann.act(NextPuzzle(), "own")).game
    race = (await bob.act(OpenPuzzleRace(CLUB), "race")).race
    assert (await ann.do(EnterPuzzleRace(race.id))).game.id != own.id
    assert (await ann.do(NextPuzzle())).game == own
