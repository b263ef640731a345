"""People, groups and a clock for tests that use `bot.play` alone."""

import uuid
from collections import defaultdict

from bot.play import (
    Chat,
    Join,
    MakeMoves,
    Origin,
    Outcome,
    Refusal,
    Resign,
    StartTournament,
    Terms,
    Undo,
    User,
)
from engine.moves import DEAL
from engine.scoring import Scoring
from tests.support.internals import Tally, give_game, saved_game_by_id
from tests.support.tables import moves_to_a_quiet_one, won_game

PLATFORM = "test"
HOUR = 3600
START = 1_800_000_000.0
"""Friday 15 January 2027, at 08:00 UTC."""

CLUB = Chat(PLATFORM, "club", is_group=True)
MEMBER = Origin(CLUB, is_admin=False, title="Card Club")
ADMIN = Origin(CLUB, is_admin=True, title="Card Club")
OTHER_CLUB = Chat(PLATFORM, "other", is_group=True)
OTHER_MEMBER = Origin(OTHER_CLUB, is_admin=False)
OTHER_ADMIN = Origin(OTHER_CLUB, is_admin=True)
PRIVATE = Origin(Chat(PLATFORM, "private"))


class Clock:
    """It moves only when told. Setting ``now`` moves it without running the jobs that fall due."""

    def __init__(self):
        self.now = START
        self.play = None

    def __call__(self):
        return self.now

    async def advance(self, seconds):
        self.now += seconds
        await self.play.run_due_jobs()


class Roster:
    """What the platform would say about its people. All are named by their ids."""

    def __init__(self):
        self.members, self.admins = defaultdict(set), defaultdict(set)
        self.blocked = set()

    def admit(self, chat, user, admin=False):
        self.members[chat.id].add(user.id)
        if admin:
            self.admins[chat.id].add(user.id)

    async def is_admin(self, chat, user):
        return user.id in self.admins[chat.id]

    async def is_member(self, chat, user):
        return user.id in self.members[chat.id]

    async def can_reach(self, user):
        return user.id not in self.blocked


class Actor:
    """Someone who plays. Each action is about the game of their last outcome, at its revision."""

    def __init__(self, play, name, platform=PLATFORM):
        self.play = play
        self.user = User(platform, name.lower(), name)
        self.ref = None

    async def act(self, action, request_id=None):
        """Returns an outcome or a refusal."""
        result = await self.play.act(self.user, request_id or uuid.uuid4().hex, self.ref, action)
        if isinstance(result, Outcome):
            self.ref = result.ref
        return result

    async def do(self, action):
        """Returns the outcome. A refusal fails the test."""
        result = await self.act(action)
        assert not isinstance(result, Refusal), (action, result.reason, result.error)
        return result

    async def refused(self, action):
        """Returns the reason. An outcome fails the test."""
        result = await self.act(action)
        assert isinstance(result, Refusal), action
        return result.reason

    async def look(self):
        return await self.play.look(self.user, self.ref.id)

    async def profile(self):
        return await self.play.profile(self.user)

    async def statistics(self):
        return (await self.profile()).statistics

    async def tally(self, game="spider 1"):
        return (await self.statistics()).tallies.get(game, Tally())

    async def saved(self):
        return await saved_game_by_id(self.play.services.store, self.user.key, self.ref.id)

    async def game(self):
        return (await self.saved()).game

    async def give(self, game):
        """Make this their casual game."""
        game_id = await give_game(self.play.services.store, self.user.key, game)
        self.ref = (await self.play.look(self.user, game_id)).ref

    async def move(self, *steps):
        played = await self.do(MakeMoves(steps))
        assert played.stopped_by is None, repr(played.stopped_by)
        return played

    async def deal(self, times=1):
        return await self.move(*[DEAL] * times)

    async def win(self, detour=False):
        """Win the deal of `WINNING_SEED`. A detour takes two moves more."""
        actions, opening = won_game().actions(), moves_to_a_quiet_one()
        steps = [*opening, Undo(), *actions[len(opening) - 1 :]] if detour else actions
        played = await self.move(*steps)
        assert played.view.won
        return played

    async def finish_well(self):
        """Play the deal of `WINNING_SEED` far enough for a podium, and then give up."""
        await self.move(*won_game().actions()[:30])
        return await self.do(Resign())


def terms(length=HOUR, variant="spider", suits=1, **options):
    return Terms(variant, suits, Scoring.STANDARD, length, **options)


async def start_tournament(starter, entrants=(), *, origin=MEMBER, seed=None, **options):
    """The entrants join it at once. ``options`` are those of `terms`. Returns its summary."""
    organised = await starter.do(StartTournament(origin, terms(**options), seed))
    for entrant in entrants:
        await entrant.do(Join(origin))
    return organised.contest


async def ranking(play, contest):
    """Each entrant's place and name, as in "1 Ann"."""
    rows = (await play.standings(contest.id, limit=100)).rows
    return [f"{row.place} {row.entry.name}" for row in rows]


async def entry_of(actor, contest):
    rows = (await actor.play.standings(contest.id, limit=100)).rows
    return next(row.entry for row in rows if row.key == actor.user.key)


async def state_of(play, contest):
    return (await play.standings(contest.id)).contest.state
