"""/history and /stats, on Telegram and on Discord."""

from io import BytesIO

from PIL import Image

from bot.play import Reason
from engine.coaching import Habit
from tests.support.contests import club, win
from tests.support.habits import game_with_habit
from tests.support.tables import WINNING_SEED


async def test_a_won_game_is_replayed_starred_and_exported_after_another_has_begun(world):
    ann = world.person()
    await ann.say(f"/new {WINNING_SEED}")
    end = (await win(ann)).last
    await ann.say("/new wisp")
    await ann.say("/deal")
    assert "waits in /history" in (await ann.say("/new spiderette")).text
    listed = (await ann.say("/history")).last
    assert "1) ▶️ Casual · Spiderette, 1 suit ◀\nJan 15 · On now, 0 moves" in listed.text
    assert "2) ⏸ Casual · Will o' the Wisp, 1 suit\nJan 15 · Unfinished, 1 move" in listed.text
    assert "3) 🟩 Casual · Spider, 1 suit\nJan 15 · Won, 124 moves" in listed.text
    opened = (await ann.tap(listed, "3)")).last
    assert opened.png == end.png
    assert {"Review", "Restart", "Challenge a friend", "Casual game"} <= opened.buttons.keys()
    starred = (await ann.tap(opened, "☆ Star")).last
    assert b'"moves"' in (await ann.tap(starred, "Export")).last.file
    assert "/start c_" in (await ann.tap(starred, "Challenge a friend")).text.replace("\u2060", "")
    assert "Spider, 1 suit ★" in (await ann.say("/history starred")).text

    assert "Deal (4)" in (await ann.tap((await ann.say("/games 2")).last, "Play on")).last.buttons
    await ann.say("/undo")
    assert (await ann.game()).history == "D U"
    assert (await ann.tap(end, "Restart")).last.text.startswith("Spider, 1 suit\nSame deal")


async def test_the_list_is_narrowed_and_paged_by_buttons_or_words(chat):
    group, ann = club(chat, "Ann")
    await ann.say(f"/new {WINNING_SEED}")
    await win(ann)
    for number in range(10):
        await ann.say(f"/new wisp seed:{number}")
        await ann.say("/deal")
    for text in ("/tournament start", "/join"):
        await ann.say(text, group)
    first = (await ann.say("/history")).last
    assert (first.text.count(" · "), first.rows) == (18, 5)
    assert "12) 🟩" in (await ann.tap(first, "▶")).text
    for label, words, only in [
        ("Wins", "Won.", "12) Casual"),
        ("All variants", "spider 1 suit", "2) Tournament"),
        ("Contests", "contests", "2) Tournament"),
    ]:
        tapped = (await ann.tap(first, label)).last
        assert tapped.text == (await ann.say(f"/history {words}")).text
        assert only in tapped.buttons
        assert "3) Casual" not in tapped.buttons
    assert "None of your games" in (await ann.say("/history wins wisp")).text
    assert "no game 13; /history numbers them from 1 to 12" in (await ann.say("/history 13")).text
    assert "/history wins" in (await ann.say("/history winz")).text
    assert (await ann.say("/history 2", group)).last.private
    assert (await ann.say("/history star")).refuses(Reason.NOT_KEPT)


async def test_restarting_an_earlier_game_asks_about_the_streak_and_keeps_its_deal(chat):
    ann = chat.person()
    for text in ("/new wisp", "/deal"):
        await ann.say(text)
    earlier = await ann.game()
    for text in ("/new spider", "/deal"):
        await ann.say(text)
    await ann.give_streak()
    question = (await ann.tap((await ann.say("/history 2")).last, "Restart")).last
    await ann.tap(question, "Start a new game")
    assert await ann.game() == earlier.restart()


async def test_stats_show_progress_and_set_the_habit_as_a_puzzle(world):
    ann = world.person()
    for number in range(5):
        await ann.give(game_with_habit(Habit.EARLY_DEAL, f"habit {number}"))
        for text in ("/resign", "/new seed:next"):
            await ann.say(text)
    await world.advance(10)
    await world.router.services.jobs.run_idle()
    assert (await ann.say("/history")).text.count("Accuracy: ") == 5
    stats = (await ann.say("/stats")).last
    assert Image.open(BytesIO(stats.png)).width == 920
    assert "habit is dealing while a card could still be turned: it came up in 5 of" in stats.text
    assert "From your game · Turn a card." in (await ann.tap(stats, "Practise it")).text
    assert "The coach's way: " in (await ann.say("/resign")).text
    await ann.say("/settings text")
    in_words = (await ann.say("/stats")).last
    assert in_words.png is None
    assert "Spider, 2 suits: 5 games. Win rate, oldest first: 0%, 0%" in in_words.text
