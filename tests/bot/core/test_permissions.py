"""What a game allows, by its kind and by how far it has got."""

import pytest

from bot.play import (
    Check,
    EndTournament,
    Export,
    Finish,
    Hint,
    Kind,
    MakeMoves,
    NewGame,
    Permit,
    PlayDaily,
    Reason,
    Replay,
    Resign,
    Restart,
    Review,
    Solve,
    Undo,
)
from engine.errors import CardSeenError
from engine.game import Game
from engine.hints import make_plan
from engine.moves import DEAL
from engine.variants import SPIDER
from tests.support.acting import HOUR, MEMBER, PRIVATE, start_tournament
from tests.support.tables import before_the_last_hidden_card, played, won_game


async def test_a_ranked_game_refuses_all_that_it_does_not_list_as_allowed(ann):
    await ann.act(PlayDaily(PRIVATE))
    outcome = await ann.act(MakeMoves([DEAL]))
    assert outcome.game.contest.kind is Kind.DAILY
    assert outcome.allowed == {Permit.MOVE, Permit.STAR}
    assert isinstance((await ann.act(Undo())).error, CardSeenError)
    assert (await ann.act(Hint())).reason is Reason.HINTS_OFF
    assert (await ann.act(Restart())).reason is Reason.NO_RESTART
    for action in (Check(), Solve(), Review(), Replay(), Export()):
        assert (await ann.act(action)).reason is Reason.SECRET


async def test_a_ranked_undo_stops_at_a_card_that_was_seen(ann, known_deal):
    await start_tournament(ann, [ann])
    await ann.move(*make_plan((await ann.look()).view))
    assert isinstance((await ann.act(Undo())).error, CardSeenError)
    await ann.deal()
    assert isinstance((await ann.act(MakeMoves([Undo()]))).error, CardSeenError)


@pytest.mark.parametrize("hints", [False, True])
async def test_a_ranked_game_gets_no_analysis_until_its_contest_closes(
    ann, clock, known_deal, hints
):
    await start_tournament(ann, [ann], hints=hints)
    game, last = before_the_last_hidden_card()
    assert (Permit.FINISH in (await ann.move(*game.actions(), last)).allowed) == hints
    if hints:
        assert (await ann.do(Finish())).view.won
    else:
        assert await ann.refused(Finish()) is Reason.HINTS_OFF
    for action in (Check(), Solve(), Review(), Replay(), Export()):
        assert await ann.refused(action) is Reason.SECRET
    await clock.advance(HOUR)
    assert played(won_game().restart(), (await ann.do(Solve())).line).won


async def test_a_closed_contests_deal_is_exported_and_restarted_as_practice(ann, clock):
    await start_tournament(ann, [ann], suits=2)
    await ann.deal()
    await ann.do(EndTournament(MEMBER))
    await clock.advance(0)
    seed = (await ann.do(Export())).whole_game.seed
    restarted = (await ann.do(Restart())).game
    assert await ann.game() == Game.new(SPIDER, 2, seed)
    assert (restarted.is_casual, restarted.counts_for_streaks) == (True, False)


async def test_review_and_replay_wait_for_the_end_of_a_game(ann):
    await ann.do(NewGame(seed="a"))
    assert await ann.refused(Review()) is Reason.TOO_EARLY_TO_REVIEW
    assert await ann.refused(Replay()) is Reason.TOO_EARLY_TO_REPLAY


async def test_a_resigned_game_can_be_exported_but_not_played(ann):
    await ann.do(NewGame(seed="a"))
    await ann.deal()
    await ann.do(Resign())
    assert (await ann.do(Export())).whole_game.actions() == [DEAL]
    assert await ann.refused(MakeMoves([DEAL])) is Reason.GAME_OVER
    assert (await ann.do(NewGame(suits=2))).view.suits == 2
