"""Crashes, second processes, and what Telegram does to groups."""

import asyncio
import itertools

import pytest

from bot.chat.router import Router
from bot.contests import closing
from bot.platforms.telegram import TelegramPlatform
from bot.storage.base import StoreError
from bot.storage.jobs import LEASE
from tests.support.contests import DAY, club, places, table_of, win
from tests.support.telegram_server import ApiError


async def started(world, *names):
    group, *people = club(world, *names)
    await people[0].say("/tournament start", group)
    for person in people:
        await person.say("/join", group)
    return group, *people


async def test_it_closes_once_after_a_restart_with_two_processes_and_nobody_active(telegram):
    group, ann, _ = await started(telegram, "Ann", "Bob")
    await ann.say("/deal")
    await telegram.restart()
    second = Router(telegram.store, lambda: telegram.now)
    platform = TelegramPlatform(second, telegram.settings)
    await platform.start()
    await asyncio.gather(telegram.advance(DAY), second.services.jobs.run_due())
    await platform.close()
    await telegram.advance(DAY)
    assert sum(post.text.startswith("🏁") for post in await telegram.posts(group)) == 1
    assert "(won 0 of 1)" in (await ann.say("/leaderboard all", group)).text


async def test_a_win_counts_once_if_it_is_saved_but_never_reported(
    telegram, known_deal, monkeypatch
):
    async def die(*_):
        raise StoreError("died")

    group, ann, _ = await started(telegram, "Ann", "Bob")
    monkeypatch.setattr("bot.play.seating.report", die)
    await win(ann)
    await telegram.restart()
    assert "won" not in (await ann.say("/standings", group)).text
    await telegram.advance(10)
    assert "1) Ann – won" in (await ann.say("/standings", group)).text
    await telegram.advance(DAY)
    assert "(won 1 of 1)" in (await ann.say("/leaderboard all", group)).text
    assert "Played 1, won 1" in (await ann.say("/stats")).text


@pytest.mark.logs_errors
async def test_a_close_that_dies_after_any_write_gives_the_same_result(telegram, monkeypatch):
    commit, results = telegram.store.commit, set()
    for fatal in itertools.count(1):
        group, ann, bob = await started(telegram, "Ann", "Bob")
        await bob.say("/deal")
        await telegram.advance(60)
        writes = itertools.count(1)

        async def dying_commit(space, *changes, writes=writes, fatal=fatal):
            done = await commit(space, *changes)
            if next(writes) == fatal:
                raise StoreError("died")
            return done

        monkeypatch.setattr(telegram.store, "commit", dying_commit)
        await telegram.advance(DAY)
        monkeypatch.undo()
        await telegram.advance(LEASE)
        assert sum(post.text.startswith("🏁") for post in await telegram.posts(group)) == 1
        results.add(
            (await ann.say("/leaderboard all", group)).text + (await bob.say("/stats")).text
        )
        if next(writes) <= fatal:
            break
    assert fatal > 8
    assert len(results) == 1


async def test_a_forwarded_link_is_refused_for_a_non_member(telegram):
    group, _ = await started(telegram, "Ann")
    eve, lobby = telegram.person("Eve"), (await telegram.posts(group))[0]
    assert "only for members" in (await eve.tap(lobby, "Join")).text
    telegram.server.members[group["id"]][eve.id] = "kicked"
    telegram.server.errors["getChatMember"].append(ApiError(502, "Bad Gateway"))
    assert "try again" in (await eve.tap(lobby, "Join")).text
    assert "only for members" in (await eve.tap(lobby, "Join")).text
    assert not await eve.saved()


async def test_a_player_who_blocked_the_bot_uses_nothing_up_and_joins_later(telegram):
    group, ann = await started(telegram, "Ann")
    bob = telegram.person("Bob").belong_to(group)
    telegram.server.blocked.add(bob.id)
    pointer = (await bob.say("/join", group)).last
    assert places((await ann.say("/standings", group)).text) == ["1 Ann"]
    telegram.server.blocked = {ann.id}
    await bob.tap(pointer, "Join")
    del telegram.server.members[group["id"]][bob.id]
    await bob.say("/deal")
    await telegram.advance(DAY)
    assert places((await telegram.posts(group))[-1].text) == ["1 Bob"]


@pytest.mark.parametrize("announced", [True, False])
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
    assert "Only" in (await ghost.say("/tournament end", group, sender_chat=channel)).text
    await ghost.say("/tournament end", group, sender_chat=group)
    await telegram.advance(0)
    assert "Final" in (await ann.say("/standings", group)).text


async def test_a_group_that_removed_the_bot_still_gets_its_results_counted(telegram):
    group, ann = await started(telegram, "Ann")
    await ann.say("/deal")
    telegram.server.blocked.add(group["id"])
    await telegram.advance(DAY)
    calls = len(telegram.server.calls)
    await telegram.advance(DAY)
    assert all(method == "getUpdates" for method, _, _ in telegram.server.calls[calls:])
    assert "Final" in (await ann.say("/standings")).text


async def test_many_moves_make_one_edit(telegram):
    group, ann = await started(telegram, "Ann")
    for _ in range(5):
        await ann.say("/deal")
        await telegram.advance(4)
    lobby = (await telegram.posts(group))[0]
    assert (lobby.source.edits, table_of(lobby.text)[0][2]) == (
        1,
        "0 runs, 0 turned, 5 moves, playing",
    )


async def test_an_old_contest_is_deleted_unless_it_is_one_of_the_groups_last(
    telegram, redis_server
):
    group, ann = await started(telegram, "Ann")
    first = (await ann.saved()).id
    for _ in range(2):
        await telegram.advance(DAY)
        await ann.say("/tournament start", group)
    await telegram.advance(DAY)
    assert redis_server.command("KEYS", f"*t:{first}*")
    await telegram.advance(closing.KEPT_FOR)
    assert not redis_server.command("KEYS", f"*t:{first}*")
    assert "Final" in (await ann.say("/standings", group)).text
