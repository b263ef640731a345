"""No game with a move is lost, and one that is taken up again earns nothing that it should not."""

import io
import random

import pytest

from bot import play as api
from bot.cli.backup_file import read_backup, write_backup
from bot.contests.lifecycle import KEPT_FOR
from bot.features.duels.records import load_rivalry, rivalry_id_of
from bot.play import Permit, Reason, Uncounted, open_store
from engine.game import Game
from engine.moves import DEAL
from engine.tablefile import Table
from engine.variants import WISP
from tests.bot.features.account.test_any_actions import Account, every_action
from tests.support.acting import ADMIN, CLUB, HOUR, Actor, start_tournament
from tests.support.contests import DAY
from tests.support.internals import everything_stored, give_streak
from tests.support.tables import won_game
from tests.support.workers import shared_workers

pytestmark = pytest.mark.usefixtures("known_random_deal")
FAIR = api.NewGame(proven=False)


async def rows(actor, **wanted):
    return [row for _n, row in (await actor.do(api.ListGames(page_length=9999, **wanted))).rows]


async def play_briefly(actor, seed):
    await actor.do(api.NewGame(WISP, 1, seed=str(seed)))
    return (await actor.deal()).game.id


@pytest.mark.parametrize(
    ("seed", "steps"),
    [(0, 150), *(pytest.param(n, 400, marks=pytest.mark.long) for n in (1, 2))],
)
async def test_no_actions_make_a_game_with_a_move_unreachable(play, ann, bob, clock, seed, steps):
    chance, account, last_seen = random.Random(seed), Account(), {}
    await bob.do(api.ConfigureDaily(ADMIN, WISP))
    await play_briefly(bob, "friend")
    ids = {"challenge": (await bob.do(api.MakeChallenge())).challenge_id, "rivalry": "none"}
    ids["race"] = (await bob.do(api.OpenPuzzleRace(CLUB))).race.id
    await ann.do(api.NewGame(WISP, 1))
    for _ in range(steps):
        if chance.random() < 0.2 or isinstance(await ann.look(), api.Refusal):
            await ann.do(api.OpenGame(chance.choice(await rows(ann)).id))
        action = chance.choice(
            [api.MakeMoves([DEAL])] * 30 + every_action(await ann.saved(), account, chance, ids)
        )
        outcome = await ann.act(action)
        if isinstance(outcome, api.Outcome):
            saved = await ann.saved()
            account.note(action, outcome, saved)
            if saved.game.moves and not saved.puzzle:
                last_seen[saved.id] = saved.game
        await clock.advance(chance.choice([0, 0, 60, 6 * HOUR, 2 * DAY]))
        assert last_seen.keys() <= {row.id for row in await rows(ann)}, action

    await clock.advance(KEPT_FOR + 15 * DAY)
    assert {"casual", "daily", "position"} <= {row.kind for row in await rows(ann)}
    for game_id, game in last_seen.items():
        await ann.do(api.OpenGame(game_id))
        kept = await ann.game()
        assert (kept.opening, kept.position, kept.history) == (
            game.opening,
            game.position,
            game.history,
        )


async def test_a_new_game_asks_nothing_and_the_old_one_can_be_played_on(ann):
    first = (await ann.do(FAIR)).game.id
    await ann.move(*won_game().actions()[:20])
    second = (await ann.do(api.NewGame(WISP))).game.id
    assert [(r.id, r.state) for r in await rows(ann)] == [(second, "on"), (first, "aside")]
    await ann.do(api.OpenGame(first))
    won = await ann.move(*won_game().actions()[20:])
    assert won.game.records_set == ("first_win",)
    tally = await ann.tally()
    assert (tally.played, tally.won, tally.streak) == (1, 1, 0)
    assert (await ann.profile()).casual_game == second
    assert [row.id for row in await rows(ann, only_wins=True)] == [first]


@pytest.mark.parametrize("is_resigned", [False, True])
async def test_taking_a_game_up_again_restores_no_streak_and_ends_none(ann, store, is_resigned):
    await give_streak(store, ann.user.key)
    left = (await ann.do(FAIR)).game.id
    await ann.deal()
    if is_resigned:
        await ann.do(api.Resign())
    else:
        assert (await ann.act(api.NewGame())).streak == 1
    await ann.do(api.NewGame(drop=True))
    await ann.do(api.OpenGame(left))
    await ann.act(api.Resume())
    await ann.deal()
    assert (await ann.tally()).streak == 0
    await give_streak(store, ann.user.key)
    await ann.do(api.Resign())
    assert (await ann.tally()).streak == 1


@pytest.mark.parametrize(
    ("way", "why"),
    [
        ("restart", Uncounted.PLAYED_BEFORE),
        ("paste", Uncounted.HINTED),
        ("review", Uncounted.ASSISTED),
        ("nothing", None),
    ],
)
async def test_a_game_that_was_studied_while_aside_sets_no_record(ann, way, why):
    left = (await ann.do(FAIR)).game.id
    await ann.deal()
    table = Table(Game.from_table((await ann.game()).position))
    await ann.do(api.Restart() if way == "restart" else api.NewGame(WISP))
    if way == "paste":
        await ann.do(api.StudyPosition(table))
    opened = await ann.do(api.OpenGame(left))
    if way == "review":
        opened = await ann.do(api.Review())
    assert opened.game.uncounted_because == why
    assert Permit.MOVE in opened.allowed
    assert (opened.game.seed is None) == (why is None)


async def test_a_challenge_that_is_put_aside_is_answered_for_good(ann, bob, clock):
    await ann.do(FAIR)
    await ann.finish_well()
    await bob.do(api.NewGame(challenge=(await ann.do(api.MakeChallenge())).challenge_id))
    answer = (await bob.move(won_game().actions()[0])).game.id
    assert await bob.refused(api.NewGame()) is Reason.WOULD_DROP_GAME
    await bob.do(api.NewGame(drop=True))
    await bob.do(api.OpenGame(answer))
    assert (await bob.move(*won_game().actions()[1:])).game.match is None
    await clock.advance(10)
    rivalry = await load_rivalry(bob.play.services, rivalry_id_of(ann.user.key, bob.user.key))
    assert rivalry.wins == {ann.user.key: 1}


async def test_only_starred_games_outlast_the_limit(ann, store, clock, monkeypatch):
    monkeypatch.setattr("bot.players.history.MAX_KEPT", 3)
    monkeypatch.setattr("bot.features.history.actions.MAX_STARRED", 1)
    ids = [await play_briefly(ann, 0)]
    await ann.do(api.StarGame())
    for seed in range(1, 7):
        clock.now += 60
        ids.append(await play_briefly(ann, seed))
    assert await ann.refused(api.StarGame()) is Reason.TOO_MANY_STARS
    assert [row.id for row in await rows(ann)] == [ids[n] for n in (6, 5, 4, 3, 0)]
    assert await ann.refused(api.OpenGame(ids[2])) is Reason.NO_LONGER_KEPT
    assert f"game:{ids[2]}" not in await everything_stored(store)
    await ann.do(api.OpenGame(ids[0]))
    await ann.do(api.StarGame(is_starred=False))
    await ann.do(api.NewGame())
    assert [row.id for row in await rows(ann)][1:] == [ids[n] for n in (6, 5, 4)]


async def test_a_ranked_game_is_sealed_until_the_close_and_outlasts_its_contest(ann, bob, clock):
    contest = await start_tournament(ann, [bob, ann])
    await ann.deal()
    await ann.do(api.Resign())
    await clock.advance(60)
    await ann.play.services.jobs.run_idle()
    opened = await ann.do(api.OpenGame(contest.id))
    assert (opened.game.seed, opened.game.is_secret) == (None, True)
    assert [row.accuracy for row in await rows(ann, only_contests=True)] == [None]
    await clock.advance(HOUR + 60)
    await ann.play.services.jobs.run_idle()
    assert (await rows(ann))[0].accuracy is not None
    for _ in range(4):
        await start_tournament(bob, [ann])
        await clock.advance(KEPT_FOR / 3)
    opened = await ann.do(api.OpenGame(contest.id))
    assert (opened.game.contest, opened.game.is_casual, opened.game.is_aside) == (None, False, True)
    assert (await rows(ann, only_contests=True))[-1].kind == "tournament"
    assert (await ann.do(api.Restart())).game.seed == opened.game.seed


async def test_nobody_opens_another_players_game(ann, bob):
    game_id = await play_briefly(ann, 1)
    await play_briefly(ann, 2)
    for wanted in (game_id, "*", ""):
        assert await bob.refused(api.OpenGame(wanted)) is Reason.NO_LONGER_KEPT


async def test_a_backup_carries_the_history(ann, store, tmp_path):
    first = await play_briefly(ann, 1)
    game = await ann.game()
    await play_briefly(ann, 2)
    await write_backup(store, file := io.BytesIO())
    other = await open_store(None, tmp_path)
    await read_backup(other, io.BytesIO(file.getvalue()))
    again = Actor(api.Play(other, workers=shared_workers()), "Ann")
    await again.do(api.OpenGame(first))
    assert await again.game() == game
    await again.play.close()
    await other.close()
