"""Whatever a player does, in whatever order, they get what they have earned and nothing more.

The test keeps its own account of the deals that the player has had help with. It knows a win of
every deal, so it can cash a game in at any moment.
"""

import random

import pytest

from bot import play as api
from bot.core.service import _CORE
from bot.features.for_play import FEATURES
from bot.features.leaderboards.actions import SetListed
from engine.game import Game
from engine.lines import read_line
from engine.moves import DEAL
from engine.tablefile import Table
from engine.variants import WISP
from tests.support.acting import ADMIN, CLUB, HOUR, MEMBER, PRIVATE, terms
from tests.support.contests import DAY

SEES_HIDDEN_CARDS = (api.Check, api.Solve, api.Export, api.Review, api.MakeChallenge)


class Account:
    """What the player has been given, worked out without asking the bot whether a game counts."""

    def __init__(self):
        self.helped = {"seed:mine"}
        self.played_in = {}
        self.wins = {}

    def should_count(self, saved):
        seed = saved.game.seed
        is_first_try = self.played_in.get(seed, saved.id) == saved.id
        return not saved.side and seed not in self.helped and is_first_try

    def note(self, action, outcome, saved):
        seed = saved.game.seed
        if saved.proof and not saved.game.moves:
            self.wins.setdefault(seed, read_line(saved.proof))
        if self.played_in.get(seed, saved.id) != saved.id:  # The first try may be taken up again.
            self.helped.add(seed)
        if saved.game.moves:
            self.played_in.setdefault(seed, saved.id)
        if outcome.game.seed or saved.game.hints or isinstance(action, SEES_HIDDEN_CARDS):
            self.helped.add(seed)


def awards(statistics):
    """All that only an earned win may improve."""
    tallies = statistics.tallies.values()
    bests = [(t.best_scores, t.fewest_moves, t.fastest, t.best_streak) for t in tallies]
    return [best for best in bests if best[1]], statistics.daily.best


def every_action(saved, account, chance, ids):
    """One of each, those that decide a game several times over."""
    game, win = saved.game, account.wins.get(saved.game.seed, ())
    known_seed = chance.choice(sorted(filter(None, account.helped)))
    from_the_start = [api.Undo(saved.depth)] if saved.depth else []
    often = [
        api.NewGame(WISP, 1, drop=True),
        api.NewGame(WISP, 1, seed=known_seed, drop=True),
        api.NewGame(WISP, 1, challenge=ids["challenge"], drop=True),
        *[api.MakeMoves([*from_the_start, *win])] * 4,
        api.MakeMoves([*from_the_start, *win[: chance.choice([1, 5, len(win) - 4])]]),
        *(api.Restart(drop=True), api.Resign(), api.Resume(), api.Hint(), api.FollowPlan()),
        *(api.ShowSeed(), api.MakeChallenge(), api.Finish(), api.PlayDaily(MEMBER)),
        api.StudyPosition(Table(Game.from_table(game.position))),
        api.Join(MEMBER),
        api.OpenGame(chance.choice([saved.id, *account.played_in.values()])),
    ]
    rarely = [
        *(api.MakeMoves([DEAL]), api.FillAndDeal(), api.Undo(), api.Redo(99), api.LookForFinish()),
        *(api.Check(), api.Solve(), api.FollowSolution(), api.Export(), api.Replay(), api.Review()),
        *(api.PlayOn(saved.id, 3, drop=True), api.NameCards([]), api.NextPuzzle()),
        *(api.OpenPuzzleRace(CLUB), api.EnterPuzzleRace(ids["race"]), api.IssuePass(60)),
        *(api.StartDuel(WISP, 1), api.DuelAgain(ids["rivalry"]), api.ListWaitingDuels()),
        *(api.WithdrawDuel(saved.id), api.FollowSharedLink(PRIVATE, saved.id), api.Leave(MEMBER)),
        api.StartTournament(MEMBER, terms(DAY, "wisp", hints=chance.random() < 0.5)),
        api.StartTournament(MEMBER, terms(DAY, "wisp"), known_seed),
        *(api.Rematch(MEMBER), api.EndTournament(MEMBER), api.CancelTournament(MEMBER)),
        *(api.ExtendTournament(MEMBER, HOUR), api.StartRace(MEMBER), api.OpenRaceGame(saved.id)),
        *(api.RepeatWeekly(MEMBER, is_on=False), api.RestrictStarts(ADMIN, admins_only=False)),
        *(api.ListDisqualifiable(ADMIN), api.Disqualify(ADMIN, "test:bob"), api.MovePosts(ADMIN)),
        *(api.MakeLinkCode(ADMIN), api.RedeemLinkCode(ADMIN, "x"), api.Unlink(ADMIN)),
        *(api.OpenDaily(MEMBER), api.ListDailies(), api.ConfigureDaily(ADMIN, WISP)),
        *(api.ListDays(MEMBER), api.FindPastDaily(MEMBER, "2027-01-14")),
        *(api.SetReminders("19:00"), api.ChangeSettings(shows_chance=True)),
        *(api.ListGames(), api.StarGame(), api.ShowProgress(), api.PractiseHabit()),
        SetListed(ADMIN, "test:ann", is_listed=True),
        *(api.GetReady(MEMBER), api.SetUpGroup(ADMIN), api.SitDown(), api.TakeTurns(ADMIN)),
        api.StartSharedGame(MEMBER, api.Owner(CLUB.key, is_group=True)),
        *(api.RestartSharedGame(ADMIN), api.EndSharedGame(ADMIN), api.ChangeAudience(True)),
        *(api.ListWatchable(MEMBER), api.Watch(MEMBER), api.StopWatching()),
    ]
    return often * 4 + rarely


async def test_the_list_has_every_action_but_forget(ann):
    await ann.do(api.NewGame())
    ids = dict.fromkeys(("challenge", "race", "rivalry"), "")
    tried = set(map(type, every_action(await ann.saved(), Account(), random.Random(0), ids)))
    every = {kind for f in (_CORE, *FEATURES) for kind in (*f.actions, *f.game_actions)}
    assert every - tried == {api.Forget}


@pytest.mark.parametrize(
    ("seed", "steps"),
    [(0, 200), *(pytest.param(n, 600, marks=pytest.mark.long) for n in (1, 2, 3))],
)
async def test_a_game_counts_exactly_if_it_was_unaided(play, ann, bob, clock, seed, steps):
    chance, account = random.Random(seed), Account()
    await bob.do(api.ConfigureDaily(ADMIN, WISP))
    await bob.do(api.NewGame(WISP, 1))
    friends = await bob.saved()
    account.wins[friends.game.seed] = read_line(friends.proof)
    await bob.deal()
    await bob.do(api.Resign())
    ids = {"challenge": (await bob.do(api.MakeChallenge())).challenge_id, "rivalry": "none"}
    ids["race"] = (await bob.do(api.OpenPuzzleRace(CLUB))).race.id
    action = api.NewGame(WISP, 1)
    account.note(action, await ann.do(action), await ann.saved())
    wins = []

    for _ in range(steps):
        games = await play.games(ann.user)
        is_on = ann.ref.id in [game.id for game in games if not game.view.won and not game.side]
        is_kept = is_on and chance.random() < 0.9
        ann.ref = api.GameRef(ann.ref.id if is_kept else chance.choice(games).id)
        before, awarded = await ann.saved(), awards(await ann.statistics())
        action = chance.choice(every_action(before, account, chance, ids))
        outcome = await ann.act(action)
        is_earned_win = False
        if isinstance(outcome, api.Outcome):
            game, saved = outcome.game, await ann.saved()
            if isinstance(action, api.StudyPosition):
                account.helped.add(before.game.seed)
            if game.view.won and outcome.events:
                is_earned_win = account.should_count(saved) and not saved.game.hints
                assert game.counts_for_records == is_earned_win, action
                assert is_earned_win or not (game.match and game.match.counts)
                wins.append(is_earned_win)
            account.note(action, outcome, saved)
            if not game.is_over and not game.puzzle:
                assert (game.uncounted_because is None) == account.should_count(saved), action
            ids["rivalry"] = game.match.rivalry_id if game.match else ids["rivalry"]
        if not is_earned_win:
            assert awards(await ann.statistics()) == awarded, action
        await clock.advance(chance.choice([0, 0, 0, 60, 6 * HOUR]))
    assert set(wins) == {True, False}
