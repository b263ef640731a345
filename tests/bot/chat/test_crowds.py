"""Nobody waits for someone else's chat or game, and nothing that was asked for is lost."""

import asyncio
from dataclasses import replace
from functools import partial

import pytest

from bot.chat.requests import Request
from bot.play import Chat, GameRef, Limits, NewGame, Play, Reason, Redo, User
from bot.play.dispatch import perform
from bot.workers import searches
from engine.game import MAX_MOVES
from engine.lines import read_line
from engine.variants import WISP
from tests.support.contests import DAY, club
from tests.support.tables import won_game

HOUR = 3600


@pytest.fixture
def proofs(telegram, monkeypatch):
    """Each time that a worker is asked to prove a deal."""
    workers, asked = telegram.router.services.workers, []
    run = workers.run

    def noting(task, *rest):
        asked.extend([task] * (task.func is searches.prove))
        return run(task, *rest)

    monkeypatch.setattr(workers, "run", noting)
    return asked


async def daily(world, number):
    user = User("telegram", str(number), "P")
    reply = await world.router.handle(
        Request(str(world.now), user, Chat("telegram", user.id), "daily")
    )
    return partial(asyncio.sleep, 0, reply) if reply.later is None else reply.later


async def test_a_hundred_players_share_one_deal_and_the_next_is_proved_ahead(telegram, proofs):
    laters = [await daily(telegram, number) for number in range(100)]
    replies = await asyncio.gather(*(later() for later in laters))
    assert len({reply.board.view for reply in replies}) == len(proofs) == 1
    await telegram.advance(0)
    assert len(proofs) == 2
    telegram.now += DAY
    assert (await (await daily(telegram, 1))()).board.view != replies[0].board.view
    assert len(proofs) == 2


async def test_a_daily_that_is_played_early_is_still_posted_at_its_hour(telegram):
    group, ann = club(telegram, "Ann")
    await ann.say("/daily 09:00", group)
    await ann.say("/daily", group)

    async def dailies():
        return [post for post in await telegram.posts(group) if post.text.startswith("🏆")]

    await telegram.advance(HOUR - 1)
    assert not await dailies()
    await telegram.advance(1)
    assert len(await dailies()) == 1


@pytest.mark.parametrize(
    ("text", "answer"), [("/check", "still be won"), ("/tournament start", "🏆")]
)
async def test_a_command_whose_search_died_with_the_process_is_answered_once(
    telegram, text, answer
):
    group, ann = club(telegram, "Ann")
    await ann.say("/new")
    user, chat = User("telegram", str(ann.id), "Ann"), Chat("telegram", str(group["id"]), True)
    assert (await telegram.router.handle(Request.typed("1", user, chat, text))).later
    await telegram.restart()
    for _ in range(2):
        await telegram.advance(61)
    assert sum(answer in post.text for post in await telegram.posts(group)) == 1


async def test_a_long_redo_lets_others_in_and_the_limit_on_moves_is_named(telegram):
    ann, game = telegram.person(), won_game().restart()
    await ann.give(game)
    turns = 0

    async def count_turns():
        nonlocal turns
        while True:
            await asyncio.sleep(0)
            turns += 1

    user = User("telegram", str(ann.id), "Ann")

    async def redo(seat):
        await seat.load(ref := GameRef(seat.player.casual))
        counting = asyncio.create_task(count_turns())
        await perform(seat, ref, Redo(100))
        counting.cancel()

    await telegram.router.play.seating.run(user, "1", redo)
    assert turns >= 4
    await ann.give(replace(game, moves=MAX_MOVES - 10))
    assert f"limit of {MAX_MOVES} moves" in (await ann.say("/solve")).text


async def test_more_replicas_allow_no_more_commands(telegram):
    user, services = User("telegram", "1", "Ann"), telegram.router.services
    replicas = [Play.sharing(services, Limits(3, is_shared=True), {}) for _ in range(2)]
    results = [
        await play.act(user, str(n), None, NewGame(seed="a")) for n, play in enumerate(replicas * 2)
    ]
    assert [getattr(result, "reason", None) for result in results] == [None] * 3 + [
        Reason.TOO_MANY_REQUESTS
    ]


def test_par_always_comes_from_a_shortened_line_whatever_the_budget(monkeypatch):
    """Shortening finds nothing on the first of these deals."""
    seeds = ["seed:a", "seed:b", "seed:c", "seed:d"]
    proof = searches.prove(WISP, 2, seeds, 256)
    assert proof.seed != seeds[0]
    monkeypatch.setattr(searches, "_PROOF_NODES", 20_000)
    assert searches.prove(WISP, 2, seeds, 256) == proof
    assert len(read_line(proof.line)) < len(
        read_line(searches.prove(WISP, 2, [proof.seed], 0).line)
    )
