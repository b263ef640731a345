"""A tournament whose entrants wait in a lobby and start together."""

import pytest

from bot.play import (
    InLobby,
    Join,
    Kind,
    Leave,
    NewGame,
    OpenRaceGame,
    Order,
    Reason,
    Resign,
    StartRace,
    State,
)
from tests.support.acting import MEMBER, ranking, start_tournament, state_of
from tests.support.tables import dead_end


async def start_race(starter, entrants, **options):
    race = await start_tournament(starter, entrants, race=True, **options)
    await starter.do(StartRace(MEMBER))
    for entrant in entrants:
        await entrant.do(OpenRaceGame(race.id))
    return race


async def test_a_race_is_entered_in_its_lobby_and_opened_at_its_start(play, ann, bob, cy):
    race = await start_tournament(ann, race=True)
    assert race.kind is Kind.RACE
    assert isinstance(await bob.do(Join(MEMBER)), InLobby)
    assert await play.games(bob.user) == []
    assert await bob.refused(StartRace(MEMBER)) is Reason.NOT_ORGANISER
    await ann.do(StartRace(MEMBER))
    assert (await bob.do(OpenRaceGame(race.id))).is_new
    for action in (Join(MEMBER), OpenRaceGame(race.id)):
        assert await cy.refused(action) is Reason.TOO_LATE_TO_JOIN


async def test_each_clock_starts_with_its_table_and_it_ends_when_all_are_done(
    play, ann, bob, clock, known_deal
):
    race = await start_tournament(ann, [ann, bob], race=True, order=Order.TIME)
    await ann.do(StartRace(MEMBER))
    for player, wait in ((bob, 65), (ann, 10)):
        await player.do(OpenRaceGame(race.id))
        await clock.advance(wait)
        await player.win(detour=player is bob)
    await clock.advance(10)
    standings = await play.standings(race.id)
    assert standings.contest.state is State.CLOSED
    assert [(row.entry.name, row.entry.result.seconds) for row in standings.rows] == [
        ("Ann", 10),
        ("Bob", 65),
    ]


async def test_leaving_the_lobby_keeps_the_casual_game(play, ann, bob):
    casual = (await bob.do(NewGame())).game
    race = await start_tournament(ann, [ann, bob], race=True)
    await bob.do(Leave(MEMBER))
    assert await ranking(play, race) == ["1 Ann"]
    assert await play.games(bob.user) == [casual]


async def test_a_race_that_nobody_joins_is_cancelled(play, ann, clock):
    race = await start_tournament(ann, race=True)
    await clock.advance(600)
    assert await state_of(play, race) is State.CANCELLED


@pytest.mark.parametrize(("has_moved", "wait"), [(False, 120), (True, 300)])
async def test_a_race_closes_soon_after_the_last_who_is_playing(
    play, ann, bob, clock, known_deal, has_moved, wait
):
    race = await start_race(ann, [ann, bob])
    if has_moved:
        await bob.deal()
    await ann.win()
    await clock.advance(wait - 1)
    assert await state_of(play, race) is State.RUNNING
    await clock.advance(1)
    assert await state_of(play, race) is State.CLOSED


async def test_a_race_does_not_wait_for_someone_who_has_no_move_left(play, ann, bob, clock):
    race = await start_race(ann, [ann, bob], variant="wisp", suits=4, seed="4")
    await ann.do(Resign())
    assert (await bob.move(*dead_end().actions())).game.is_stuck
    await clock.advance(5)
    assert await state_of(play, race) is State.CLOSED
