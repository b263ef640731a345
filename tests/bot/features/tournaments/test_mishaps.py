"""What the platforms do to a tournament: blocks, removals, strangers and upgrades."""

import pytest

from bot.play import Reason, State
from tests.support.contests import DAY, club, places, table_of, win


async def started(world, *names):
    group, *people = club(world, *names)
    await people[0].say("/tournament start", group)
    for person in people:
        await person.say("/join", group)
    return group, *people


async def test_a_forwarded_link_is_refused_for_a_non_member(world):
    group, ann = await started(world, "Ann")
    eve, bob = world.person("Eve"), world.person("Bob").belong_to(group)
    link = f"/start t_{(await ann.look()).id}"
    assert (await eve.say(link)).refuses(Reason.NOT_MEMBER)
    world.fail_the_next_check_of_membership()
    assert "try again" in (await eve.say(link)).text
    eve.belong_to(group).leave(group)
    assert (await eve.say(link)).refuses(Reason.NOT_MEMBER)
    assert not await eve.saved()
    assert (await bob.say(link)).last.png


async def test_telegrams_join_button_is_refused_for_someone_who_was_banned(telegram):
    group, _ = await started(telegram, "Ann")
    eve, lobby = telegram.person("Eve"), (await telegram.posts(group))[0]
    telegram.server.members[group["id"]][eve.id] = "kicked"
    assert (await eve.tap(lobby, "Join")).refuses(Reason.NOT_MEMBER)
    assert not await eve.saved()


async def test_discords_join_button_is_refused_in_another_server(discord):
    (here, _), (there, eve) = await started(discord, "Ann"), club(discord, "Eve")
    lobby, elsewhere = (await discord.posts(here))[0], (await eve.say("/new", there)).last
    assert (await eve.tap_data(elsewhere, lobby.buttons["Join"])).refuses(Reason.NOT_MEMBER)
    assert (await eve.look()).is_casual


async def test_a_player_who_leaves_the_group_plays_on_and_is_placed(world):
    group, _, bob = await started(world, "Ann", "Bob")
    bob.leave(group)
    await bob.say("/deal")
    await world.advance(DAY)
    assert places((await world.posts(group))[-1].text) == ["1 Bob"]


async def test_on_telegram_a_player_who_blocked_the_bot_uses_nothing_up_and_joins_later(telegram):
    group, ann = await started(telegram, "Ann")
    bob = telegram.person("Bob").belong_to(group)
    bob.block_the_bot()
    pointer = (await bob.say("/join", group)).last
    assert places((await ann.say("/standings", group)).text) == ["1 Ann"]
    telegram.server.blocked = {ann.id}
    await bob.tap(pointer, "Join")
    await bob.say("/deal")
    await telegram.advance(DAY)
    assert places((await telegram.posts(group))[-1].text) == ["1 Bob"]


async def test_on_discord_a_player_with_closed_private_messages_plays_unseen_in_the_server(discord):
    group, _ = await started(discord, "Ann")
    bob = discord.person("Bob").belong_to(group)
    bob.block_the_bot()
    board = (await bob.say("/join", group)).last
    assert board.source.ephemeral
    await bob.tap(board, "Deal")
    assert not any(post.png for post in await discord.posts(group))
    await discord.advance(DAY)
    assert places((await discord.posts(group))[-1].text) == ["1 Bob"]


async def test_a_race_starts_though_one_board_cannot_be_sent_and_its_button_opens_that(world):
    group, ann, bob = club(world, "Ann", "Bob")
    lobby = (await ann.say("/tournament start race", group)).last
    for person in (ann, bob):
        await person.tap(lobby, "Join")
    bob.block_the_bot()
    await ann.tap(lobby, "Start the race")
    await world.advance(0)
    boards = [[seen for seen in await world.sent_to(person) if seen.png] for person in (ann, bob)]
    assert list(map(len, boards)) == [1, 0]
    if "telegram" in world.platforms:  # There a board can only be shown in private.
        world.server.blocked.clear()
    board = (await bob.tap((await world.posts(group))[0], "Open my board")).last
    assert board.private
    await bob.tap(board, "Deal")
    await world.advance(DAY)
    assert places((await world.posts(group))[-1].text) == ["1 Bob"]


@pytest.mark.usefixtures("any_move_is_rated")
async def test_a_group_that_removed_the_bot_still_gets_its_results_counted(world):
    group, ann = await started(world, "Ann")
    await ann.say("/deal")
    await world.remove_the_bot(group)
    await world.advance(DAY)
    calls = world.calls_made()
    await world.advance(DAY)
    assert world.calls_made() == calls
    assert "Final" in (await ann.say("/standings")).text
    assert (await ann.look()).placing.rating


@pytest.mark.parametrize("announced", [True, False])
@pytest.mark.usefixtures("any_move_is_rated")
async def test_a_group_that_becomes_a_supergroup_keeps_its_tournament(telegram, announced):
    group, ann = await started(telegram, "Ann")
    await ann.say("/deal")
    upgraded = telegram.server.upgrade(group, -1001)
    if announced:
        await ann.say("", upgraded, migrate_from_chat_id=group["id"])
    await telegram.advance(60)
    bob = telegram.person("Bob").belong_to(upgraded)
    await bob.say("/join", upgraded)
    await bob.say("d d")
    await telegram.advance(DAY)
    assert places((await telegram.posts(upgraded))[-1].text) == ["1 Ann", "2 Bob"]
    assert places((await bob.say("/leaderboard all", upgraded)).text) == ["1 Ann", "2 Bob"]


async def test_an_anonymous_admin_can_run_a_tournament_but_a_channel_cannot_stop_it(telegram):
    group, ann = await started(telegram, "Ann")
    ghost, channel = telegram.person(), {"id": -5, "type": "channel", "title": "News"}
    assert "anonymously" in (await ghost.say("/join", group, sender_chat=group)).text
    answer = await ghost.say("/tournament end", group, sender_chat=channel)
    assert answer.refuses(Reason.NOT_ORGANISER)
    await ghost.say("/tournament end", group, sender_chat=group)
    await telegram.advance(0)
    assert (await ann.look()).contest.state is State.CLOSED


async def test_a_racer_who_cannot_be_written_to_is_pinged_and_their_clock_waits(world, known_deal):
    group, ann, bob = club(world, "Ann", "Bob")
    casual = (await bob.say("/new")).last
    await ann.say("/tournament start race", group)
    for person in (ann, bob):
        await person.say("/join", group)
    bob.block_the_bot()
    await ann.say("/tournament go", group)
    await world.advance(1)
    await world.advance(59)
    ping = (await world.posts(group))[-1]
    assert ("Bob" in ping.text, "Ann" in ping.text, ping.rings) == (True, False, True)
    assert (await bob.look()).is_casual, casual.text
    if world.env:
        assert [user.id for user in ping.source.message.mentions] == [bob.id]
        await bob.tap(ping, "Open my board")
    else:
        world.server.blocked.remove(bob.id)
        await bob.say(f"/start {ping.buttons['Open my board'].partition('start=')[2]}")
    await world.advance(10)
    for person in (ann, bob):
        await win(person)
    await world.advance(10)
    results = [result for _place, _name, result in table_of((await world.posts(group))[-1].text)]
    assert [result.split(" · ")[0][-4:] for result in results] == ["0:10", "1:09"]


async def test_an_admin_is_told_that_the_weeklys_channel_is_gone_and_moves_it(discord):
    old, ann, bob = club(discord, "Ann", "Bob")
    new = old[0], old[0].create_text_channel("cards")
    await ann.say("/tournament start weekly", old)
    gone = {"status": 404, "code": 10003, "message": "Unknown Channel", "times": None}
    for method, path in (("POST", "messages"), ("PATCH", "messages/*")):
        discord.env.inject_error(method, f"/channels/{old[1].id}/{path}", **gone)
    for _ in range(2 * 35):
        await discord.advance(DAY / 2)
    assert "/tournament here" not in (await bob.say("/leaderboard", new)).text
    assert "/tournament here" in (await ann.say("/leaderboard", new)).text
    assert "/tournament here" not in (await ann.say("/tournament here", new)).text
    for _ in range(2 * 7):
        await discord.advance(DAY / 2)
    assert "It repeats every week" in (await discord.posts(new))[-1].text


async def test_a_skipped_tournament_says_so(world):
    group, ann = club(world, "Ann")
    await ann.say("/tournament start 20:00 1h", group)
    await world.advance(6 * DAY)
    (post,) = await world.posts(group)
    assert "Skipped, because I was not running" in post.text


async def test_a_typed_race_ranks_by_time_and_has_no_hint_button(world):
    group, ann = club(world, "Ann")
    assert "The first to finish wins" in (await ann.say("/tournament start race", group)).text
    for command in ("/join", "/tournament go"):
        await ann.say(command, group)
    await world.advance(1)
    buttons = (await world.sent_to(ann))[-1].buttons
    assert ("Undo" in buttons, "Hint" in buttons) == (True, False)
