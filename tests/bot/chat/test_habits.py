"""Finishing a game, the morning's post, past days, seasons, reminders and the first minute."""

import re

from bot.contests.climb import game_of
from bot.contests.groups import group_of
from bot.contests.schedule import RemindOfStart
from bot.players.identity import Chat
from bot.players.keys import PLAYER, player_space
from bot.players.player import Player
from bot.storage.records import load
from engine.variants import VARIANTS
from tests.support.contests import DAY, advance_to, club, finish_well, moment, win
from tests.support.tables import WINNING_SEED, nearly_won
from tests.support.telegram_server import BOT


async def test_a_ranked_game_ends_with_its_place_par_streak_and_a_link_back(world, known_deal):
    group, ann, bob, cy = club(world, "Ann", "Bob", "Cy")
    for person in (ann, bob):
        await person.say("/daily", group)
    await win(ann)
    end = (await win(bob, detour=True)).text
    assert "Place 2 of 2 so far.\nJust ahead: Ann – won, 124 moves" in end
    par, over = map(int, re.search(r"You made 126 moves; par is (\d+) \(([+-]\d+)\)", end).groups())
    assert (par + over, "Your streak: 1 day" in end) == (126, True)
    link = "/start " + re.search(r"t_\w+$", end)[0]
    assert "One attempt" in (await cy.say(link)).text
    assert "only for members" in (await world.person("Dee").say(link)).text
    await advance_to(world, "2027-01-16T09:00")
    assert re.search(
        r"Yesterday: place 2. Rating \d+ \(-\d+\)", (await bob.say("/daily", group)).text
    )
    stranger = world.person("Eve")
    await stranger.say(link)
    assert (await stranger.game()).seed == WINNING_SEED


async def test_a_casual_win_names_the_records_that_it_set(telegram):
    ann = telegram.person()
    await ann.give(nearly_won())
    await ann.say("2 3")
    assert "New record – first win" in (await ann.say("3 1")).text
    await ann.give(nearly_won())
    assert "best score, fewest moves, longest winning streak!" in (await ann.say("2 1")).text
    assert "Win rate: 100%" in (await ann.say("/stats")).text


async def test_a_group_with_no_hour_hears_its_result_next_morning_and_then_nothing(
    world, known_deal
):
    group, ann = club(world, "Ann")
    await ann.say("/daily", group)
    await finish_well(ann)
    await advance_to(world, "2027-01-16T08:59")
    assert sum(post.rings for post in await world.posts(group)) == 1
    await advance_to(world, "2027-01-16T09:00")
    second = (await world.posts(group))[-1]
    await advance_to(world, "2027-01-18T12:00")
    assert sum(post.rings for post in await world.posts(group)) == 2
    assert (bool(second.png), "Best game" in second.buttons) == (True, True)
    assert ("<t:" in second.text) == ("discord" in world.platforms)
    short = re.search(r"SHA-256: (\w+)…", second.text)[1]
    assert re.search(short + r"\w{44}", (await ann.say("/standings daily", group)).text)


async def test_a_game_that_went_nowhere_gets_no_podium_and_a_night_no_sound(world):
    group, ann = club(world, "Ann")
    await ann.say("/daily", group)
    await ann.say("/deal")
    await ann.say("/tournament start 18h", group)
    await ann.say("/join", group)
    await ann.say("/deal")
    await advance_to(world, "2027-01-16T09:00")
    *_earlier, closing, morning = await world.posts(group)
    assert (closing.text[0], closing.png, closing.rings) == ("🏁", None, False)
    assert (morning.text[0], morning.png, morning.rings) == ("🏆", None, True)


async def test_the_week_climbs_until_a_game_is_chosen(telegram):
    group, ann = club(telegram, "Ann")
    panel = (await ann.say("/daily setup", group)).last
    await ann.tap(panel, "A week that climbs")
    await telegram.advance(3 * DAY)
    titles = []
    for _ in range(3):
        titles.append(re.search(r"Daily .* · (.*)", (await ann.say("/daily", group)).text)[1])
        await telegram.advance(3 * DAY)
    assert titles == ["Spider, 1 suit", "Relaxed Spider, 2 suits", "Spider, 4 suits"]
    await ann.say("/daily wisp", group)
    assert "Wisp, 1 suit" in (await ann.say("/daily", group)).text
    fortnight = {game_of(f"2027-01-{day:02}")[0] for day in range(4, 18)}
    assert fortnight == set(VARIANTS.values())


async def test_in_private_the_groups_dailies_are_offered_before_an_attempt_is_used(world):
    group, ann, bob = club(world, "Ann", "Bob")
    await ann.say("/daily 09:00", group)
    offer = (await ann.say("/daily")).last
    assert (list(offer.buttons)[:2], await ann.saved()) == (["1) Card Club", "2) Worldwide"], None)
    await ann.tap(offer, "1)")
    await bob.say("/daily", group)
    assert (await ann.saved()).id == (await bob.saved()).id
    outsider = world.person("Cy")
    forged = offer.buttons["1) Card Club"].replace(str(ann.id), str(outsider.id))
    own = (await outsider.say("/new")).last
    assert "only for members" in (await outsider.tap_data(own, forged)).text


async def test_missed_days_are_played_unranked_from_a_calendar(world, known_deal):
    group, ann, bob = club(world, "Ann", "Bob")
    await ann.say("/daily", group)
    await advance_to(world, "2027-01-16T01:00")
    assert "Fri 15" not in (await bob.say("/daily calendar", group)).last.buttons
    await advance_to(world, "2027-01-16T03:00")
    calendar = (await bob.say("/daily calendar", group)).last
    await bob.tap(calendar, "Fri 15")
    await win(bob)
    assert "Daily streak: 0" in (await bob.say("/stats")).text
    assert "Jan 15 · Spider, 1 suit · won later" in (await bob.say("/daily calendar", group)).text
    assert (await bob.tap(calendar, "Tue 12")).last.png
    forged = calendar.buttons["Fri 15"].replace("01-15", "01-16")
    assert "closed days" in (await bob.tap_data(calendar, forged)).text


async def test_a_season_rewards_turning_up_and_its_champion_is_announced_and_kept(
    telegram, known_deal
):
    telegram.now = moment("2027-01-27T10:00")
    group, ann, bob = club(telegram, "Ann", "Bob")
    for day in range(4):
        for _again in range(2):
            await ann.say("/tournament start 1m", group)
            await ann.say("/join", group)
            await ann.say("/deal")
            if not day:
                await bob.say("/join", group)
                await win(bob)
            await telegram.advance(60)
        await telegram.advance(DAY)
    assert "1) Ann – 8\n2) Bob – 7" in (await ann.say("/leaderboard season", group)).text
    await advance_to(telegram, "2027-02-02T12:00")
    crown = "Champion of January 2027: Ann. Points: 8."
    assert sum(crown in post.text for post in await telegram.posts(group)) == 1
    assert crown in (await bob.say("/leaderboard season", group)).text
    await ann.say("/forget yes")
    assert "Ann" not in (await bob.say("/leaderboard season", group)).text


async def nudges(world, person):
    return [
        seen
        for seen in await world.sent_to(person)
        if "Stop reminders" in seen.buttons and "Play" in seen.buttons
    ]


async def test_a_reminder_comes_only_if_asked_for_and_one_tap_stops_it(world, known_deal):
    group, ann, bob = club(world, "Ann", "Bob")
    for person in (ann, bob):
        await person.say("/daily", group)
        end = (await win(person)).last
    assert "19:00 (UTC)" in (await bob.tap(end, "Remind me")).text
    await advance_to(world, "2027-01-16T18:59")
    assert not await nudges(world, bob)
    await advance_to(world, "2027-01-16T21:00")
    (nudge,) = await nudges(world, bob)
    assert not await nudges(world, ann)
    assert "Daily 2027-01-16" in (await bob.tap(nudge, "Play")).text
    await win(bob)
    assert "Reminders are off" in (await bob.tap(nudge, "Stop reminders")).text
    await advance_to(world, "2027-01-17T21:00")
    assert not await nudges(world, bob)


async def test_reminders_come_once_a_day_and_stop_when_ignored_or_blocked(telegram):
    async def reminders_of(person):
        return (await load(telegram.store, player_space(person.key), PLAYER, Player)).reminders

    async def begins(person):
        job = RemindOfStart(person.key, contest_id)
        await telegram.router.services.jobs.add(job, telegram.now)
        await telegram.advance(0)

    group, ann, bob = club(telegram, "Ann", "Bob")
    await ann.say("/tournament start 9:00 7d", group)
    for person in (ann, bob):
        await person.say("/settings remind 7pm")
        assert "I will remind you" in (await person.say("/join", group)).text
    contest_id = (await group_of(telegram.store, Chat("telegram", str(group["id"]), True))).upcoming
    telegram.server.blocked.add(bob.id)
    await telegram.advance(3600)
    await begins(ann)
    assert (len(await nudges(telegram, ann)), await reminders_of(bob)) == (1, None)
    for _ in range(4):
        await telegram.advance(DAY)
        await begins(ann)
    assert (len(await nudges(telegram, ann)), await reminders_of(ann)) == (3, None)


async def test_added_to_a_telegram_group_it_says_one_thing_with_three_buttons(telegram):
    group, ann = club(telegram, "Ann")
    bot = {"user": BOT}
    change = {
        "old_chat_member": bot | {"status": "left"},
        "new_chat_member": bot | {"status": "member"},
    }
    telegram.server.push(my_chat_member={"chat": group, "from": ann.user, "date": 1, **change})
    await ann.say("", group, new_chat_members=[BOT])
    await ann.say("/start@SpiderTestBot true", group)
    await telegram.advance(1)
    (hello,) = await telegram.posts(group)
    assert list(hello.buttons) == ["Today's daily", "Race now", "Time zone…"]
    zones = (await ann.tap(hello, "Time zone")).last
    zones = (await ann.tap(zones, "Americas")).last
    assert "America/Buenos_Aires" in (await ann.tap(zones, "Buenos Aires")).text
    assert "The first to finish wins" in (await ann.tap(hello, "Race now")).text


async def test_added_to_a_discord_server_it_says_hello_where_it_may(discord):
    group, ann = club(discord, "Ann")
    await ann.say("/new")
    await discord.discord.client.on_guild_join(discord.discord.client.get_guild(group[0].id))
    await discord.advance(1)
    (hello,) = await discord.posts(group)
    assert "Daily 2027-01-15" in (await ann.tap(hello, "Today's daily")).text
