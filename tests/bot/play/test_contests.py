"""Tournaments, with no chat anywhere."""

import pytest

from bot.contests import ratings
from bot.play import (
    Chat,
    Check,
    Disqualify,
    EndTournament,
    Export,
    Hint,
    InLobby,
    Join,
    Kind,
    MakeMoves,
    NewGame,
    OpenRaceGame,
    Origin,
    Permit,
    PlayDaily,
    Reason,
    Replay,
    Restart,
    Review,
    Solve,
    StartRace,
    StartTournament,
    State,
    Terms,
    Undo,
)
from engine.errors import CardSeenError
from engine.moves import DEAL
from engine.scoring import Scoring
from tests.support.acting import Actor
from tests.support.tables import WINNING_SEED, won_game

CLUB = Chat("test", "club", is_group=True)
MEMBER = Origin(CLUB, is_admin=False)
HOUR = Terms("spider", 1, Scoring.STANDARD, length=3600)

pytestmark = pytest.mark.usefixtures("known_deal")


async def test_a_whole_tournament(play, clock):
    ann, bob, cy = (Actor(play, name) for name in ("Ann", "Bob", "Cy"))
    contest = (await ann.act(StartTournament(MEMBER, HOUR))).contest
    assert (contest.kind, contest.state) == (Kind.TOURNAMENT, State.RUNNING)
    assert (await bob.act(StartTournament(MEMBER, HOUR))).reason is Reason.GROUP_BUSY
    assert (await bob.act(EndTournament(MEMBER))).reason is Reason.NOT_ORGANISER
    for player in (ann, bob, cy):
        assert (await player.act(Join(MEMBER))).is_new
    await ann.act(MakeMoves([DEAL]))
    assert (await bob.act(MakeMoves(won_game().actions()))).view.won
    await cy.act(MakeMoves(won_game().actions()))
    await ann.act(Disqualify(MEMBER, cy.user.key))
    assert (await bob.look()).seed is None

    clock.now += 3601
    await play.run_due_jobs()
    standings = await play.standings(contest.id)
    assert standings.contest.state is State.CLOSED
    assert [(row.place, row.entry.name) for row in standings.rows] == [
        (1, "Bob"),
        (2, "Ann"),
        (3, "Cy"),
    ]
    assert (await ann.act(MakeMoves([DEAL]))).reason is Reason.ATTEMPT_OVER
    assert (await bob.look()).seed == WINNING_SEED
    assert (await bob.act(Review())).par


async def test_a_ranked_game_refuses_all_that_it_does_not_list_as_allowed(play):
    ann = Actor(play, "Ann")
    await ann.act(PlayDaily(Origin(Chat("test", "ann"))))
    outcome = await ann.act(MakeMoves([DEAL]))
    assert outcome.game.contest.kind is Kind.DAILY
    assert outcome.allowed == {Permit.MOVE}
    assert isinstance((await ann.act(Undo())).error, CardSeenError)
    assert (await ann.act(Hint())).reason is Reason.HINTS_OFF
    assert (await ann.act(Restart())).reason is Reason.NO_RESTART
    for action in (Check(), Solve(), Review(), Replay(), Export()):
        assert (await ann.act(action)).reason is Reason.SECRET


async def test_two_games_are_played_side_by_side(play):
    ranked, casual = Actor(play, "Ann"), Actor(play, "Ann")
    await ranked.act(StartTournament(MEMBER, HOUR))
    await ranked.act(Join(MEMBER))
    await casual.act(NewGame(seed="a"))
    for hand in (ranked, casual, ranked):
        await hand.act(MakeMoves([DEAL]))
    assert [game.revision for game in await play.games(ranked.user)] == [1, 2]


async def test_a_race_is_entered_in_its_lobby_and_opened_at_its_start(play):
    ann, late = Actor(play, "Ann"), Actor(play, "Late")
    terms = Terms("spider", 1, Scoring.STANDARD, 3600, race=True)
    race = (await ann.act(StartTournament(MEMBER, terms))).contest
    assert race.kind is Kind.RACE
    assert isinstance(await ann.act(Join(MEMBER)), InLobby)
    await ann.act(StartRace(MEMBER))
    assert (await ann.act(OpenRaceGame(race.id))).is_new
    assert (await late.act(OpenRaceGame(race.id))).reason is Reason.TOO_LATE_TO_JOIN


async def test_a_field_of_over_32_is_rated_in_heats(play, clock, monkeypatch):
    heats = []
    update = ratings._update

    def noting_size(skills, rows):
        heats.append(len(rows))
        update(skills, rows)

    monkeypatch.setattr(ratings, "_update", noting_size)
    players = [Actor(play, f"P{number}") for number in range(70)]
    await players[0].act(StartTournament(MEMBER, HOUR))
    for number, player in enumerate(players):
        await player.act(Join(MEMBER))
        # All reach the same table, each with two more moves than the one before.
        await player.act(MakeMoves([*quiet_detour(number), DEAL]))
    clock.now += 3601
    await play.run_due_jobs()

    assert heats == [24, 24, 23, 23, 23, 23]  # Each heat for all time, and for the week.
    page = await ratings.page(play.services.store, CLUB.key, ratings.ALL_TIME, 0, 100)
    leaders = [(rated.name, rated.skill) for rated in page]
    assert [skill.played for _name, skill in leaders] == [1] * 70
    points = dict(leaders)
    by_place = [points[player.user.name].points for player in players]
    for heat in range(3):
        assert by_place[heat::3] == sorted(set(by_place[heat::3]), reverse=True)
    assert min(by_place[:20]) > max(by_place[-20:])


def quiet_detour(times):
    """The first moves of a win, up to one that turns no card; that is then undone and replayed."""
    game = won_game().restart()
    for action in won_game().actions():
        game = game.play(action)
        if not game.last_step.effects:
            return [*game.actions(), *[Undo(), action] * times]
    raise AssertionError("every move turns a card")
