import hashlib
import re

import pytest

from engine.game import Game
from engine.hints import make_plan
from engine.variants import SPIDER
from tests.support.contests import DAY, club, places, table_of, win
from tests.support.tables import WINNING_SEED, won_game


async def test_a_whole_tournament_with_wins_losses_and_a_tie(world, known_deal):
    group, ann, bob, cy, di, ed, flo = club(world, "Ann", "Bob", "Cy", "Di", "Ed", "Flo")
    lobby = (await bob.say("/tournament start", group)).last
    assert "Spider, 1 suit" in lobby.text
    for person in (ann, bob, cy, di, ed):
        assert (await person.tap(lobby, "Join")).last.private
    assert any(m.png and m.private for m in (await flo.say("/join", group)).messages)

    assert "You won" in (await win(ann)).text
    await world.restart()
    await win(bob, detour=True)
    await win(cy)
    await di.play(won_game().actions()[:30])
    await ed.say("/deal")
    await flo.tap((await flo.say("/resign")).last, "Resign")
    await world.advance(30)
    order = ["3 Bob", "4 Di", "5 Ed", "6 Flo"]
    standing = (await world.posts(group))[0]
    assert (standing.id, places(standing.text)[2:]) == (lobby.id, order)

    await world.advance(DAY)
    posts = await world.posts(group)
    assert [post for post in posts if post.png] == [posts[-1]]
    assert sorted(places(posts[-1].text)) == ["1 Ann", "1 Cy", "3 Bob"]
    assert hashlib.sha256(WINNING_SEED.encode()).hexdigest() in lobby.text
    assert WINNING_SEED in posts[-1].text.replace("\u2060", "")
    assert places((await di.say("/standings", group)).text)[2:] == order

    ratings = table_of((await di.say("/leaderboard all", group)).text)
    assert [place for place, _, _ in ratings] == ["1", "1", "3", "4", "5"]
    assert ratings[0][2].endswith("(won 1 of 1)")
    assert "Played 1, won 1, streak 1" in (await ann.say("/stats")).text
    assert "Join" in (await ed.tap(posts[-1], "Rematch")).last.buttons
    await world.advance(7 * DAY)
    assert not table_of((await di.say("/leaderboard week", group)).text)


async def test_a_telegram_group_and_a_discord_server_share_one_table(both, known_deal):
    here, ann, bob = club(both, "Ann", "Bob", platform="telegram")
    there, cy, di = club(both, "Cy", "Di", platform="discord")
    await ann.say("/tournament start 2h", here)
    offer = await ann.say("/tournament link", here)
    command = re.search("/tournament link .*", offer.text)[0]
    assert all(command not in post.text for post in await both.posts(here))
    assert "admin" in (await di.say(command, there)).text
    assert "wrong" in (await cy.say(command[:-1], there)).text
    assert "Groups taking part: 2" in (await cy.say(command, there)).text
    third, eve = club(both, "Eve", platform="discord")
    assert "used up" in (await eve.say(command, third)).text

    for person, group in ((ann, here), (bob, here), (cy, there), (di, there)):
        await person.say("/join", group)
    await win(bob)
    await win(di)
    await cy.say("/deal")
    assert "first group" in (await cy.say("/tournament cancel", there)).text
    await both.advance(2 * 3600)
    for group in (here, there):
        assert sorted(places((await both.posts(group))[-1].text)) == ["1 Bob", "1 Di", "3 Cy"]
    assert places((await cy.say("/leaderboard all", there)).text) == ["1 Di", "2 Cy"]


async def test_a_linked_group_can_leave(telegram):
    (here, ann), (there, cy) = club(telegram, "Ann"), club(telegram, "Cy")
    await ann.say("/tournament start", here)
    await cy.say(
        re.search("/tournament link .*", (await ann.say("/tournament link", here)).text)[0], there
    )
    assert "already on" in (await cy.say("/tournament start", there)).text
    await cy.say("/tournament unlink", there)
    assert "Join" in (await cy.say("/tournament start", there)).last.buttons


async def test_nothing_gives_a_ranked_deal_away_before_the_close(world):
    group, ann = club(world, "Ann")
    await ann.say("/tournament start 4", group)
    answers = [await ann.say("/join", group)]
    seed = (await ann.game()).seed.removeprefix("seed:")
    assert re.fullmatch("[0-9a-f]{32}", seed)
    for command in ("/board", "/board text", "/deal", "/move 1 1", "/move 1 2 9", "/score"):
        answers.append(await ann.say(command, group))
    for command, refusal in (("/export", "close"), ("/restart", "one attempt"), ("/hint", "off")):
        answers.append(await ann.say(command, group))
        assert refusal in answers[-1].text
    await world.advance(60)
    assert seed not in repr(answers)
    for post in await world.posts(group):
        assert not post.png
        assert not re.search(r"[♠♥♦♣]|\d down|/move", post.text + str(post.buttons))

    await ann.say("/tournament end", group)
    await world.advance(0)
    assert seed.encode() in (await ann.say("/export")).last.file
    await ann.say("/restart")
    assert (await ann.game(), (await ann.saved()).practice) == (Game.new(SPIDER, 4, seed), True)


async def test_a_public_board_is_never_redrawn_as_a_ranked_one(world):
    group, ann = club(world, "Ann")
    public = (await ann.say("/new", group)).last
    await ann.say("/deal")
    question = (await ann.say("/new", group)).last
    await ann.say("/tournament start", group)
    await ann.say("/join", group)
    assert all(m.private for m in (await ann.tap(question, "Keep playing")).messages)
    assert (await ann.tap(public, "Deal")).last.text.startswith("Ann · Spider")


async def test_undo_stops_at_a_seen_card_and_allowed_hints_show_in_the_table(world, known_deal):
    group, ann = club(world, "Ann")
    await ann.say("/tournament start hints", group)
    await ann.say("/join", group)
    assert "Hint:" in (await ann.say("/hint")).text
    await ann.play(make_plan((await ann.game()).view()))
    assert "can't cross" in (await ann.say("/undo")).text
    await ann.say("/deal")
    assert "can't cross" in (await ann.say("/move u")).text
    assert "1 hint" in (await ann.say("/standings", group)).text


async def test_joining_leaves_the_casual_game_and_games_switches(world):
    group, ann = club(world, "Ann")
    await ann.say("/new wisp")
    await ann.say("/deal")
    casual = await ann.game()
    await ann.say("/tournament start", group)
    await ann.say("/join", group)
    await ann.say("/move d d")
    await ann.tap((await ann.say("/games")).last, "1) Casual")
    assert await ann.game() == casual
    await ann.tap((await ann.say("/new")).last, "Start a new")
    await ann.say("/join", group)
    assert (await ann.game()).moves == 2


async def test_a_move_after_the_deadline_does_not_count_even_before_the_close_runs(world):
    group, ann = club(world, "Ann")
    await ann.say("/tournament start 30m", group)
    await ann.say("/join", group)
    board = (await ann.say("/deal")).last
    world.now += 1800
    assert "attempt is over" in (await ann.tap(board, "Deal")).text
    await world.advance(0)
    assert table_of((await world.posts(group))[-1].text) == [
        ("1", "Ann", "0 runs, 0 turned, 1 move")
    ]


async def test_who_may_start_end_and_cancel(world):
    group, ann, bob, cy = club(world, "Ann", "Bob", "Cy")
    await bob.say("/tournament start", group)
    assert "already on" in (await cy.say("/tournament start wisp", group)).text
    await cy.say("/join", group)
    await cy.say("/deal")
    for command in ("end", "cancel", "disqualify Cy", "restrict on", "link"):
        assert "Only" in (await cy.say(f"/tournament {command}", group)).text
    await ann.say("/tournament cancel", group)
    await world.advance(0)
    posts = await world.posts(group)
    assert "Cancelled" in posts[0].text
    assert not any(post.png for post in posts)
    assert not table_of((await cy.say("/leaderboard", group)).text)
    await ann.say("/tournament restrict on", group)
    assert "admin" in (await bob.say("/tournament start", group)).text
    assert "Join" in (await ann.say("/tournament start", group)).last.buttons


async def test_a_disqualified_player_ranks_last_and_cannot_go_on(world):
    group, ann, bob, twin = club(world, "Ann", "Bob", "Bob")
    await ann.say("/tournament start", group)
    for person in (ann, bob, twin):
        await person.say("/join", group)
    await bob.say("/deal")
    question = (await ann.say("/tournament disqualify bob", group)).last
    assert len(question.buttons) == 2
    await ann.tap(question, "1) Bob")
    assert re.search(r"3\) Bob \(\w+\) – disqualified", (await ann.say("/standings", group)).text)
    assert "attempt is over" in (await bob.say("/deal")).text
    assert (await twin.say("/deal")).last.png


async def test_a_race_starts_everyone_together_and_ends_when_all_are_done(world, known_deal):
    group, ann, bob, cy = club(world, "Ann", "Bob", "Cy")
    lobby = (await ann.say("/tournament start race time", group)).last
    for person in (ann, bob):
        assert "You are in" in (await person.tap(lobby, "Join")).text
        assert not await person.saved()
    assert "Only" in (await bob.tap(lobby, "Start the race")).text
    await ann.tap(lobby, "Start the race")
    await world.advance(0)
    assert (await ann.saved()).shown == (await bob.saved()).shown == world.now
    assert "too late" in (await cy.say("/join", group)).text
    await world.advance(65)
    await win(bob, detour=True)
    await world.advance(10)
    await win(ann)
    await world.advance(10)
    results = table_of((await world.posts(group))[-1].text)
    assert [(name, result.partition(" ·")[0][-4:]) for _, name, result in results] == [
        ("Bob", "1:05"),
        ("Ann", "1:15"),
    ]


async def test_a_race_that_nobody_joins_is_cancelled(telegram):
    group, ann = club(telegram, "Ann")
    await ann.say("/tournament start race", group)
    await telegram.advance(600)
    assert "Cancelled" in (await telegram.posts(group))[0].text


async def test_a_friendly_and_a_chosen_seed_change_no_rating_or_streak(world):
    group, ann = club(world, "Ann")
    assert "Friendly" in (await ann.say(f"/tournament start {WINNING_SEED} score", group)).text
    await ann.say("/join", group)
    await win(ann)
    await world.advance(DAY)
    assert "won, " in (await world.posts(group))[-1].text
    await ann.say(f"/new {WINNING_SEED}")
    await win(ann)
    stats = (await ann.say("/stats")).text
    assert "Played 1, won 1, streak 0" in stats
    assert f"fewest moves {won_game().moves}, fastest 0:00" in stats
    assert "Daily streak: 0" in stats
    assert not table_of((await ann.say("/leaderboard", group)).text)


@pytest.mark.parametrize(
    "words", ["30", "30x", "15d", "0m", "spidre", "3", "pysol:x", "wisp spider"]
)
async def test_bad_options_get_a_right_example(telegram, words):
    group, ann = club(telegram, "Ann")
    assert " try /" in (await ann.say(f"/tournament start {words}", group)).text
    assert "No tournament" in (await ann.say("/join", group)).text


@pytest.mark.parametrize(("words", "ends"), [("2 suits 90 min", "09:30"), ("1h30m 2", "09:30")])
async def test_lengths_are_read_as_people_write_them(telegram, words, ends):
    group, ann = club(telegram, "Ann")
    text = (await ann.say(f"/tournament start {words}", group)).text
    assert "2 suits" in text
    assert f"{ends} UTC" in text


async def test_any_name_is_shown_as_text(world, known_deal):
    names = ["@everyone <@1>", "[x](http://a.b)", "سارة\u202e", "王小明", "😀" * 32]
    group, *people = club(world, *names)
    await people[0].say("/tournament start", group)
    for person in people:
        await person.say("/join", group)
        await person.play(won_game().actions()[:30])
    await world.advance(DAY)
    closing = (await world.posts(group))[-1]
    assert closing.png
    assert all(name in closing.text for name in ("سارة", "王小明", "everyone"))
    assert not any(live in closing.text for live in ("@everyone", "<@1>", "http://", "\u202e"))


async def test_standings_have_pages_and_show_the_askers_row(telegram):
    group, *people = club(telegram, *(f"P{number}" for number in range(13)))
    await people[0].say("/tournament start", group)
    for person in people:
        await person.say("/join", group)
    for person in people[:11]:
        await person.say("/deal")
    first = (await people[12].say("/standings", group)).last
    assert "You: 12) P12" in first.text
    second = (await people[12].tap(first, "▶")).last
    assert (second.id, [place for place, _, _ in table_of(second.text)]) == (
        first.id,
        ["1", "12", "12"],
    )
