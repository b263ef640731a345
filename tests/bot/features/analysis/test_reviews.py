from bot.play import OpenGame, PlayOn, Resign, Review
from bot.workers import searches
from engine.coaching import Judgement
from engine.moves import DEAL, Move
from engine.tactics.reviews import costliest_turns
from tests.support.tables import careless_game, nearly_won, played
from tests.support.workers import shared_workers


async def test_each_mistake_can_be_played_on_from_in_a_game_that_sets_no_record(ann):
    game = careless_game(needless_deals=(2, 5))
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
    assert (await ann.do(PlayOn(reviewed.game.id, 0))).view.moves == 0
    await ann.do(OpenGame(reviewed.game.id))
    assert await ann.game() == game


async def test_par_is_never_longer_than_the_players_own_win(ann, monkeypatch):
    run = shared_workers().run

    async def with_a_poor_par(task, *urgency):
        return 999 if task.func is searches.par else await run(task, *urgency)

    monkeypatch.setattr(shared_workers(), "run", with_a_poor_par)
    await ann.give(nearly_won())
    await ann.move(Move(1, 0, 1))
    assert (await ann.do(Review())).par == 1


def test_a_change_of_a_point_or_two_is_no_mistake():
    def judged(best, played):
        return Judgement(best, played, 1, followed=0, better=(DEAL,), before=best, after=played)

    assert costliest_turns([judged(0.998, 0.99), judged(0.5, 0.48), judged(0.5, 0.46)]) == [2]
