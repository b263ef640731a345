"""Who may enter a contest, and what entering uses up."""

from bot.play import FollowSharedLink, Join, MakeMoves, NewGame, Reason
from engine.moves import DEAL
from engine.variants import WISP
from tests.support.acting import (
    CLUB,
    MEMBER,
    OTHER_MEMBER,
    PRIVATE,
    Actor,
    ranking,
    start_tournament,
)


async def test_two_games_are_played_side_by_side(play):
    ranked, casual = Actor(play, "Ann"), Actor(play, "Ann")
    await start_tournament(ranked, [ranked])
    await casual.act(NewGame(seed="a"))
    for hand in (ranked, casual, ranked):
        await hand.act(MakeMoves([DEAL]))
    assert [game.revision for game in await play.games(ranked.user)] == [1, 2]


async def test_joining_again_opens_the_same_game_and_spares_the_casual_one(play, ann):
    await ann.do(NewGame(WISP))
    casual = (await ann.deal()).game
    await start_tournament(ann, [ann])
    await ann.deal(2)
    assert await play.look(ann.user, casual.id) == casual
    await ann.do(NewGame(drop=True))
    again = await ann.do(Join(MEMBER))
    assert (again.is_new, again.view.moves) == (False, 2)


async def test_in_private_only_a_member_of_the_group_may_join(play, roster, ann, bob):
    contest = await start_tournament(ann)
    for action in (
        Join(PRIVATE, contest.id),
        Join(OTHER_MEMBER, contest.id),
        FollowSharedLink(PRIVATE, contest.id),
    ):
        assert await bob.refused(action) is Reason.NOT_MEMBER
    assert await play.games(bob.user) == []
    roster.admit(CLUB, bob.user)
    assert (await bob.do(Join(PRIVATE, contest.id))).is_new


async def test_a_player_who_cannot_be_reached_uses_nothing_up(play, roster, ann, bob):
    contest = await start_tournament(ann, [ann])
    roster.blocked.add(bob.user.id)
    assert await bob.refused(Join(MEMBER)) is Reason.UNREACHABLE
    assert await ranking(play, contest) == ["1 Ann"]
    roster.blocked.clear()
    assert (await bob.do(Join(MEMBER))).is_new
