from bot.play import PlayOn, Reason, Resign, Review
from engine.moves import DEAL
from tests.support.tables import careless_game, played


async def test_each_mistake_can_be_played_on_from_in_a_game_that_sets_no_record(ann):
    game = careless_game()
    await ann.give(game)
    await ann.do(Resign())
    reviewed = await ann.do(Review())
    assert 0 < reviewed.review.accuracy < 1
    assert len(reviewed.review.mistakes) == 3
    assert reviewed.review.mistakes[0].played == DEAL
    for mistake in reviewed.review.mistakes:
        started = await ann.do(PlayOn(reviewed.game.id, mistake.after_moves))
        reached = played(game.restart(), game.actions()[: mistake.after_moves])
        assert (await ann.game()).position == reached.position
        assert not started.game.counts_for_records
    await ann.move(*mistake.better)
    assert await ann.refused(PlayOn(reviewed.game.id, 0)) is Reason.WOULD_DROP_GAME
    assert (await ann.do(PlayOn(reviewed.game.id, 0, drop=True))).view.moves == 0
