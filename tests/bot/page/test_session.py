"""A page's session, on the play layer alone: there is no router here."""

from bot.core.links import TableTarget
from bot.features.for_page import page_services
from bot.features.playing.page import DealRequest, FinishRequest
from bot.page.session import PageSession
from bot.play import Reason
from tests.support.tables import nearly_won_but_tangled
from tests.support.workers import die_while_searching


class NoChats:
    async def sync_board(self, user, board_name):
        pass


async def opened(actor):
    session = PageSession(page_services(actor.play, NoChats()), actor.user, print)
    return session, (await session.begin(TableTarget(), "", "", is_resumed=False)).table


async def test_a_newcomer_is_dealt_a_game_and_plays_it(ann):
    session, table = await opened(ann)
    answer = await session.answer(DealRequest(id="1", game=table.game, revision=0))
    assert (answer.table.revision, answer.table.deals) == (1, table.deals - 1)


async def test_a_slow_request_that_died_is_carried_out_when_the_page_resends_it(ann, monkeypatch):
    await ann.give(nearly_won_but_tangled())
    session, table = await opened(ann)
    finish = FinishRequest(id="1", game=table.game, revision=0)
    await die_while_searching(monkeypatch, session.answer(finish))
    session, _table = await opened(ann)
    assert (await session.answer(finish)).table.state == "won"
    assert (await session.answer(finish)).refusal.reason is Reason.REPEATED
