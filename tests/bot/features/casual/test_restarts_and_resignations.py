from bot.play import NewGame, PlayDaily, Reason, Redo, Resign, Restart, Resume
from tests.support.acting import HOUR, PRIVATE, entry_of, start_tournament


async def test_restart_deals_the_same_cards_and_redo_gets_the_moves_back(ann):
    first = await ann.do(NewGame(suits=4))
    await ann.deal(2)
    reached = (await ann.game()).position
    assert (await ann.do(Restart())).view == first.view
    await ann.do(Redo(2))
    assert (await ann.game()).position == reached


async def test_a_resignation_is_taken_back_with_the_streak_that_it_ended(ann, known_deal):
    await ann.do(PlayDaily(PRIVATE))
    await ann.win()
    await ann.do(NewGame())
    await ann.deal()
    before = await ann.statistics()
    assert (await ann.tally()).streak == 1
    await ann.do(Resign())
    assert (await ann.tally()).streak == 0
    await ann.do(Resume())
    assert await ann.statistics() == before
    assert (await ann.deal()).view.moves == 2


async def test_a_ranked_resignation_can_be_taken_back_until_the_close(ann, clock):
    contest = await start_tournament(ann, [ann])
    await ann.deal()
    await ann.do(Resign())
    await ann.do(Resume())
    assert not (await entry_of(ann, contest)).result.over
    await ann.do(Resign())
    await clock.advance(HOUR)
    assert await ann.refused(Resume()) is Reason.NOT_RESIGNED
