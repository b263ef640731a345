"""A casual game's result, passed on for friends to beat."""

from bot.play import DuelAgain, Export, Forget, MakeChallenge, MakeMoves, NewGame, Resign
from engine.moves import DEAL
from tests.support.acting import Actor
from tests.support.contests import DAY
from tests.support.internals import everything_stored
from tests.support.tables import WINNING_SEED


async def challenge_from(player):
    """They give up after one deal. Returns the action that answers it."""
    for action in (NewGame(seed=WINNING_SEED), MakeMoves([DEAL]), Resign()):
        await player.do(action)
    challenged = await player.do(MakeChallenge())
    return NewGame(seed=WINNING_SEED, challenge=challenged.challenge_id, drop=True)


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


async def test_a_forgotten_player_leaves_no_name_and_their_challenge_only_deals(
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
    game = (await cy.do(answer)).game
    assert (game.seed, game.match) == (WINNING_SEED, None)
