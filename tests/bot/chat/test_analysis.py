import asyncio

import pytest

from bot.deals.supply import starters
from bot.workers.pool import BusyError, WorkError
from engine.lines import read_line
from tests.support.contests import DAY, club
from tests.support.tables import WINNING_SEED, dead_end, played, won_game
from tests.support.waiting import until


def until_open():
    game = won_game().restart()
    for number, action in enumerate(won_game().actions()):
        if game.play(action).view().is_open:
            return game, won_game().actions()[number]
        game = game.play(action)
    raise AssertionError


async def test_a_new_game_is_proven_unless_it_is_random_or_named(world, monkeypatch):
    monkeypatch.setattr("bot.deals.supply.FULL", 1)
    ann, seeds = world.person(), []
    for _ in range(2):
        assert "proven winnable" in (await ann.say("/new wisp 4")).text
        saved = await ann.saved()
        assert played(saved.game, read_line(saved.proof)).won
        seeds.append(saved.game.seed)
        await until(lambda: not world.router.services.deals.tasks)
    shipped = [proof.seed for proof in starters()["wisp 4"]]
    assert [seed in shipped for seed in seeds] == [True, False]
    for words in ("random", "seed:a"):
        assert "proven" not in (await ann.say(f"/new {words}")).text


async def test_a_hint_offers_its_whole_plan_as_one_button(world):
    ann = world.person()
    await ann.say(f"/new {WINNING_SEED}")
    while "Play the plan" not in str((board := (await ann.say("/hint")).last).buttons):
        await ann.play((await ann.saved()).planned())
    before = await ann.saved()
    await ann.tap(board, "Play the plan")
    assert (await ann.game()).position == played(before.game, before.planned()).position


async def test_check_offers_the_way_back_and_review_waits_for_the_end(world):
    ann = world.person()
    await ann.say("/new wisp 4 " + starters()["wisp 4"][0].seed)
    assert "Yes" in (await ann.say("/check")).text
    await ann.say("/move d d d d d")
    answer = await ann.say("/check")
    assert "can no longer be won" in answer.text
    await ann.tap(answer.last, "Go back")
    assert "Yes" in (await ann.say("/check")).text
    assert "after the game" in (await ann.say("/review")).text
    await ann.say("/redo 5")
    await ann.say("/resign")
    review = (await ann.say("/review")).last
    assert "Accuracy" in review.text
    assert "par is" in review.text
    assert review.png
    assert "Assisted: 1" in (await ann.say("/stats")).text


async def test_solve_is_stepped_through_and_played_and_sets_no_record(world):
    ann = world.person()
    await ann.say("/new wisp 2")
    board = (await ann.say("/solve")).last
    game, line = await ann.game(), read_line((await ann.saved()).solution)
    for label in ("▶", "⏩", "◀"):
        board = (await ann.tap(board, label)).last
    assert board.png == world.picture(played(game, line[:10]).view(), hint=line[10])
    assert await ann.game() == game
    await ann.tap(board, "Play to here")
    assert await ann.game() == played(game, line[:10])
    board = (await ann.say("/solve")).last
    while ";" in board.text.partition("\n")[2]:
        board = (await ann.tap(board, "⏩")).last
    board = [board, *(await ann.tap(board, "⏩")).messages][-1]
    assert "You won" in (await ann.tap(board, "Play to here")).text
    stats = (await ann.say("/stats")).text
    assert "won 1, streak 0" in stats
    assert "fewest" not in stats
    assert "par is" in (await ann.say("/review")).text


async def test_finish_is_offered_by_itself_and_counts_its_moves(world):
    ann, (game, last) = world.person(), until_open()
    await ann.give(game)
    assert "once every card" in (await ann.say("/finish")).text
    board = (await ann.play([last])).last
    answer = await ann.tap(board, "Finish")
    end = await ann.saved()
    assert f"Finished in {end.game.moves - game.moves - 1} move" in answer.text
    assert (end.game.won, end.assisted) == (True, False)


@pytest.mark.parametrize("hints", ["", " hints"])
async def test_a_ranked_game_gets_no_analysis_until_it_closes_with_par(world, known_deal, hints):
    (group, ann), (game, last) = club(world, "Ann"), until_open()
    await ann.say(f"/tournament start{hints}", group)
    await ann.say("/join", group)
    board = (await ann.play([*game.actions(), last])).last
    assert ("Finish" in board.buttons) == bool(hints)
    assert ("You won" if hints else "off") in (await ann.say("/finish")).text
    for command in ("/check", "/solve", "/review"):
        assert "waits for the close" in (await ann.say(command)).text
    await world.advance(DAY)
    saved = await ann.saved()
    assert played(saved.game.restart(), read_line(saved.proof)).won
    assert any(f"Par: {len(saved.proof.split())} moves" in p.text for p in await world.posts(group))
    assert "A win in" in (await ann.say("/solve")).text


@pytest.mark.parametrize(("error", "told"), [(BusyError, "Too many"), (WorkError, "ran out")])
async def test_a_failed_search_is_explained_and_a_hint_falls_back(world, monkeypatch, error, told):
    async def fail(*_):
        raise error

    ann = world.person()
    await ann.say("/new seed:a")
    before = await ann.saved()
    monkeypatch.setattr(world.router.services.workers, "run", fail)
    for command in ("/check", "/solve", "/daily"):
        assert told in (await ann.say(command)).text
    assert await ann.saved() == before
    assert "Hint:" in (await ann.say("/hint")).text


async def test_a_move_does_not_wait_for_a_search(telegram, monkeypatch):
    workers, gate = telegram.router.services.workers, asyncio.Event()
    ann, run, server = telegram.person(), workers.run, telegram.server

    async def held(*task):
        await gate.wait()
        return await run(*task)

    await ann.say("/new seed:a")
    monkeypatch.setattr(workers, "run", held)
    for text in ("/check", "/deal"):
        server.say(ann.user, text)
    await until(lambda: "Played: Deal" in server.history(ann.id)[-1].text)
    gate.set()
    await telegram.settle()
    assert "table changed" in server.history(ann.id)[-1].text
    assert not (await ann.saved()).assisted


async def test_a_deal_solved_after_resigning_is_still_assisted_when_restarted(world):
    ann = world.person()
    for text in ("/new wisp", "/deal", "/resign", "/solve", "/restart"):
        await ann.say(text)
    assert (await ann.saved()).assisted


async def test_check_says_so_when_every_move_has_been_tried(world):
    ann = world.person()
    await ann.give(dead_end())
    assert "can no longer be won: I tried every move" in (await ann.say("/check")).text
