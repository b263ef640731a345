"""A casual game's result, passed on for friends to beat."""

from dataclasses import replace

import pytest

from bot.play import (
    DuelAgain,
    Export,
    Forget,
    Hint,
    MakeChallenge,
    MakeMoves,
    NewGame,
    Reason,
    Resign,
)
from engine.moves import DEAL
from tests.support.acting import Actor, start_tournament
from tests.support.contests import DAY
from tests.support.internals import everything_stored
from tests.support.tables import WINNING_SEED

pytestmark = pytest.mark.usefixtures("known_random_deal")


async def challenge_from(player, first=None):
    """They give up after one deal. Returns the action that answers it."""
    for action in (first or NewGame(proven=False), MakeMoves([DEAL]), Resign()):
        await player.do(action)
    challenged = await player.do(MakeChallenge())
    return NewGame(challenge=challenged.challenge_id, drop=True)


async def test_an_answer_counts_for_nothing_if_either_of_them_had_the_seed(play, ann, bob, cy):
    fair = await challenge_from(ann)
    named = await challenge_from(Actor(play, "Dee"), NewGame(seed=WINNING_SEED))
    for friend, answer in ((bob, replace(fair, seed=WINNING_SEED)), (cy, named)):
        await friend.do(answer)
        game = (await friend.win()).game
        assert (game.match.counts, game.match.wins, game.records_set) == (False, 0, ())


async def test_a_hinted_answer_wins_no_point(ann, bob):
    await bob.do(await challenge_from(ann))
    await bob.do(Hint())
    assert not (await bob.win()).game.match.counts


async def test_the_link_of_a_reviewed_game_that_was_resigned_works(ann, bob):
    for action in (NewGame(proven=False), MakeMoves([DEAL]), Resign(), Export()):
        game = (await ann.do(action)).game
    assert (await bob.do(NewGame(challenge=game.challenge_id))).game.match.rival == "Ann"


async def test_a_friend_sees_the_result_to_beat_and_wins_with_a_better_one(ann, bob):
    answer = await challenge_from(ann)
    match = (await bob.do(answer)).game.match
    assert (match.rival, match.rival_result.moves, match.lead) == ("Ann", 1, None)
    match = (await bob.win()).game.match
    assert match.lead > 0
    assert (match.counts, match.wins, match.losses) == (True, 1, 0)


async def test_an_answer_that_used_the_hidden_cards_does_not_count(ann, bob):
    await bob.do(await challenge_from(ann))
    await bob.do(Export())
    match = (await bob.win()).game.match
    assert (match.counts, match.wins, match.losses) == (False, 0, 0)


async def test_only_a_friends_first_game_is_an_answer_even_if_it_is_dropped(ann, bob, clock):
    answer = await challenge_from(ann)
    rivalry_id = (await bob.do(answer)).game.match.rivalry_id
    await bob.deal(2)
    await bob.do(NewGame(drop=True))
    await clock.advance(1)
    for player in (bob, ann):
        assert (await player.do(answer)).game.match is None
    match = (await ann.do(DuelAgain(rivalry_id))).game.match
    assert (match.wins, match.losses) == (1, 0)


async def test_a_forgotten_player_leaves_no_name_and_their_challenge_is_gone(
    store, play, bob, cy, clock
):
    annabel = Actor(play, "Annabel")
    answer = await challenge_from(annabel)
    await bob.do(answer)
    await bob.deal()
    match = (await bob.do(Resign())).game.match
    await clock.advance(1)
    await annabel.do(DuelAgain(match.rivalry_id))
    await annabel.do(Forget())
    await clock.advance(4 * DAY)
    assert "Annabel" not in await everything_stored(store)
    assert await cy.refused(answer) is Reason.CHALLENGE_EXPIRED


async def test_a_closed_contests_deal_is_public_so_an_answer_to_it_cannot_count(ann, bob, clock):
    await start_tournament(ann, [ann])
    await ann.deal()
    await clock.advance(DAY)
    challenge_id = (await ann.do(MakeChallenge())).challenge_id
    assert not (await bob.do(NewGame(challenge=challenge_id))).game.counts_for_records
