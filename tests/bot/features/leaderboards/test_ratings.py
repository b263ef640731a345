from bot.play import Undo
from tests.support.acting import HOUR, Actor, start_tournament
from tests.support.contests import DAY
from tests.support.internals import note_heat_sizes
from tests.support.leaderboards import leaderboard, rated_places
from tests.support.tables import moves_to_a_quiet_one


async def test_no_move_is_no_gain_and_a_tie_of_all_is_none_either(play, ann, bob, cy, clock):
    await start_tournament(ann, [ann, bob, cy])
    for player in (ann, bob):
        await player.deal()
    await clock.advance(HOUR)
    assert [(row.name, row.rating) for row in await leaderboard(play)] == [
        ("Ann", 1000),
        ("Bob", 1000),
    ]


async def test_the_weeks_leaderboard_starts_afresh(play, ann, clock):
    await start_tournament(ann, [ann])
    await ann.deal()
    await clock.advance(HOUR)
    assert await rated_places(play, period="week") == ["1 Ann"]
    await clock.advance(7 * DAY)
    assert await rated_places(play, period="week") == []
    assert await rated_places(play, period="all") == ["1 Ann"]


async def test_a_field_of_over_32_is_rated_in_heats(play, clock, known_deal, monkeypatch):
    heats = note_heat_sizes(monkeypatch)
    players = [Actor(play, f"P{number}") for number in range(70)]
    await start_tournament(players[0], players)
    opening = moves_to_a_quiet_one()
    for number, player in enumerate(players):
        # All reach the same table, each with two more moves than the one before.
        await player.move(*opening, *[Undo(), opening[-1]] * number)
    await clock.advance(HOUR)

    assert heats == [24, 24, 23, 23, 23, 23]  # Each heat for all time, and for the week.
    rows = await leaderboard(play)
    assert [row.played for row in rows] == [1] * 70
    ratings = {row.name: row.rating for row in rows}
    by_place = [ratings[player.user.name] for player in players]
    for heat in range(3):
        assert by_place[heat::3] == sorted(set(by_place[heat::3]), reverse=True)
    assert min(by_place[:20]) > max(by_place[-20:])
