"""Starting, playing and ending a tournament."""

from bot.play import (
    Disqualify,
    EndTournament,
    Join,
    Kind,
    MakeMoves,
    NewGame,
    Order,
    Reason,
    Resign,
    Review,
    StartTournament,
    State,
)
from engine.moves import DEAL
from tests.support.acting import (
    ADMIN,
    HOUR,
    MEMBER,
    Actor,
    entry_of,
    ranking,
    start_tournament,
    terms,
)
from tests.support.contests import DAY
from tests.support.leaderboards import leaderboard, rated_places
from tests.support.tables import WINNING_SEED, won_game


async def test_a_whole_tournament(play, ann, bob, cy, clock, known_deal):
    contest = (await ann.act(StartTournament(MEMBER, terms()))).contest
    assert (contest.kind, contest.state) == (Kind.TOURNAMENT, State.RUNNING)
    assert (await bob.act(StartTournament(MEMBER, terms()))).reason is Reason.GROUP_BUSY
    assert (await bob.act(EndTournament(MEMBER))).reason is Reason.NOT_ORGANISER
    for player in (ann, bob, cy):
        assert (await player.act(Join(MEMBER))).is_new
    await ann.act(MakeMoves([DEAL]))
    assert (await bob.act(MakeMoves(won_game().actions()))).view.won
    await cy.act(MakeMoves(won_game().actions()))
    await ann.do(Disqualify(ADMIN, cy.user.key))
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


async def test_wins_come_first_ties_share_a_place_and_no_move_comes_last(
    play, ann, bob, cy, clock, known_deal
):
    di, ed, flo = (Actor(play, name) for name in ("Di", "Ed", "Flo"))
    contest = await start_tournament(bob, [ann, bob, cy, di, ed, flo])
    await ann.win()
    await bob.win(detour=True)
    await cy.win()
    await di.move(*won_game().actions()[:30])
    await ed.deal()
    await flo.do(Resign())
    order = ["1 Ann", "1 Cy", "3 Bob", "4 Di", "5 Ed", "6 Flo"]
    assert sorted(await ranking(play, contest)) == order
    await clock.advance(HOUR)
    assert sorted(await ranking(play, contest)) == order
    assert sorted(await rated_places(play)) == order[:-1]
    best, tally = (await leaderboard(play))[0], await ann.tally()
    assert (best.won, best.played) == (tally.won, tally.played) == (1, 1)
    assert tally.streak == 1


async def test_a_friendly_and_a_chosen_seed_change_no_rating_record_or_streak(play, ann, clock):
    contest = await start_tournament(ann, [ann], seed=WINNING_SEED, order=Order.SCORE)
    assert contest.friendly
    await ann.win()
    await clock.advance(HOUR)
    assert (await entry_of(ann, contest)).has_won
    await ann.do(NewGame(seed=WINNING_SEED))
    await ann.win()
    tally = await ann.tally()
    assert (tally.played, tally.won, tally.streak) == (1, 1, 0)
    assert (tally.fewest_moves, tally.fastest) == (None, None)
    assert (await ann.statistics()).daily.best == 0
    assert await leaderboard(play) == []


async def test_a_ranked_games_time_runs_from_joining_and_never_backwards(ann, clock, known_deal):
    contest = await start_tournament(ann, [ann], length=DAY, order=Order.TIME)
    first, *rest = won_game().actions()
    clock.now += 20 * 60
    await ann.move(first)
    clock.now -= HOUR
    won = await ann.move(*rest)
    assert won.game.score_items == tuple(won_game().score_items(20 * 60))
    assert (await ann.tally()).fastest == (await entry_of(ann, contest)).result.seconds == 20 * 60
