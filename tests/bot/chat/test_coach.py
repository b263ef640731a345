"""Hints, the chance to win, reviews and graded deals, in the chat."""

import asyncio
import re

from bot.contests.contest import load_contest
from bot.contests.dailies import daily_id
from engine.coaching import Grade
from engine.moves import DEAL
from engine.search.grading import grade
from engine.seeds import deal_table
from engine.variants import RELAXED
from tests.support.contests import DAY, club
from tests.support.tables import careless_game, played
from tests.support.waiting import until

CHANCE = r"[▰▱]{10} Chance to win: [<>]?\d+%"


async def test_a_hint_gives_a_goal_and_a_chance_and_then_other_plans(world):
    ann = world.person()
    await ann.say("/new spider 2 seed:careless")
    texts, plans = [], []
    for _ in range(4):
        texts.append((await ann.say("/hint")).text)
        plans.append((await ann.saved()).planned())
    assert re.search(r"Hint: \d+ moves? to turn the card in column \d+", texts[0])
    assert ["Next best:" in text for text in texts] == [False, True, True, False]
    assert "I see no other good plan" in texts[3]
    assert (len({plan[0] for plan in plans}), plans[3]) == (3, plans[0])
    assert all(re.search(CHANCE, text) for text in texts)
    assert (await ann.game()).hints == 1


async def test_the_bar_can_be_turned_on_and_never_shows_in_a_live_ranked_game(world):
    group, ann = club(world, "Ann")
    assert "Chance" not in (await ann.say("/new wisp")).text
    await ann.tap((await ann.say("/settings")).last, "Chance bar")
    assert re.search(CHANCE, (await ann.say("/deal")).text)
    await ann.say("/tournament start hints", group)
    await ann.say("/join", group)
    hint = (await ann.say("/hint")).text
    assert "Hint:" in hint
    assert "Chance" not in hint + (await ann.say("/deal")).text
    await ann.tap((await ann.say("/settings")).last, "✓ Chance bar")
    assert "Chance" not in (await ann.say("/games 1")).text


async def test_a_review_shows_the_dearest_choices_and_each_can_be_played_on_from(world):
    ann, game = world.person(), careless_game()
    await ann.give(game)
    await ann.say("/resign")
    review = (await ann.say("/review")).last
    assert review.png
    assert re.search(r"Accuracy: \d+%.*\nYour chance began at \d+%. Luck: ", review.text)
    assert re.search(
        r"1\) Move \d+, Deal, took it from \d+% to \d+%. Better: \d+ move", review.text
    )
    assert len(review.buttons) == 3
    for label in review.buttons:
        board = (await ann.tap(review, label)).last
        actions = game.actions()[: int(label.split()[-1]) - 1]
        assert (await ann.game()).position == played(game.restart(), actions).position
        assert "Hint:" in board.text
        assert "No record" in board.text
    await ann.play([DEAL] if not (await ann.game()).view().gaps else (await ann.saved()).planned())
    question = (await ann.tap(review, "Play on")).last
    assert "Drop your game" in question.text
    assert "Hint:" in (await ann.tap(question, "Play on")).text


async def test_a_slow_review_shows_progress_which_the_answer_takes_away(telegram, monkeypatch):
    workers, gate = telegram.router.services.workers, asyncio.Semaphore(2)
    ann, run, server = telegram.person(), workers.run, telegram.server

    async def held(*task):
        await gate.acquire()
        return await run(*task)

    await ann.give(careless_game())
    await ann.say("/resign")
    monkeypatch.setattr(workers, "run", held)
    monkeypatch.setattr("bot.chat.progress._SECONDS_BETWEEN", 0.01)
    server.say(ann.user, "/review")
    await until(lambda: server.history(ann.id)[-1].text.startswith("Reviewing… ▰▰"))
    for _ in range(20):
        gate.release()
    await telegram.settle()
    texts = [message.text for message in server.history(ann.id)]
    assert "Accuracy" in texts[-1]
    assert not any("Reviewing" in text for text in texts)


async def test_a_new_game_can_be_easy_or_hard_and_play_again_keeps_that(world):
    ann = world.person()
    for text, wanted in (("wisp 2 easy", Grade.EASY), ("", Grade.EASY), ("hard", Grade.HARD)):
        answer = await ann.say(f"/new {text}".strip())
        assert f"{wanted.title()}. This deal is proven winnable." in answer.text
        assert grade((await ann.game()).opening) is wanted
    assert "Hard" not in (await ann.say("/new 1")).text
    assert "contradicts" in (await ann.say("/new easy seed:a")).text


async def test_the_climb_gives_saturday_a_hard_deal(telegram):
    group, ann = club(telegram, "Ann")
    await telegram.advance(DAY)
    await ann.say("/daily climb", group)
    assert "Daily 2027-01-16" in (await ann.say("/daily", group)).text
    await ann.say("/join", group)
    daily = await load_contest(telegram.store, daily_id(f"telegram:{group['id']}", "2027-01-16"))
    assert grade(deal_table(RELAXED, 4, daily.seed)) is Grade.HARD
