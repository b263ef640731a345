"""A group's messages about a contest: few edits, one result, and no sound at night."""

import asyncio
import itertools
from unittest import mock

import pytest

from bot.contests.jobs import AdvanceContest
from bot.contests.lifecycle import advance_contest
from tests.support.contests import DAY, advance_to, club, table_of
from tests.support.internals import JOB_LEASE, StoreError
from tests.support.leaderboards import leaderboard


async def started(chat, *names):
    group, *people = club(chat, *names)
    await people[0].say("/tournament start", group)
    for person in people:
        await person.say("/join", group)
    return group, *people


async def closing_posts(chat, group):
    return [post for post in await chat.posts(group) if post.text.startswith("🏁")]


async def test_many_moves_make_one_edit(chat):
    group, ann = await started(chat, "Ann")
    for _ in range(5):
        await ann.say("/deal")
        await chat.advance(4)
    lobby = (await chat.posts(group))[0]
    assert (lobby.edits, table_of(lobby.text)[0][2]) == (
        1,
        "0 runs, 0 turned, 5 moves, playing",
    )


@pytest.mark.usefixtures("any_move_is_rated")
async def test_it_closes_once_after_a_restart_with_two_processes_and_nobody_active(chat):
    group, ann, _ = await started(chat, "Ann", "Bob")
    await ann.say("/deal")
    await chat.restart()
    await asyncio.gather(chat.advance(DAY), chat.new_router().play.run_due_jobs())
    await chat.advance(DAY)
    assert len(await closing_posts(chat, group)) == 1
    (rated,) = await leaderboard(chat.router.play, group)
    assert (rated.won, rated.played) == (0, 1)


@pytest.mark.logs_errors
async def test_a_close_that_dies_after_any_write_gives_the_same_result(chat):
    commit, results = chat.store.commit, []
    for fatal in itertools.count(1):
        group, _, bob = await started(chat, "Ann", "Bob")
        await bob.say("/deal")
        await chat.advance(60)
        writes = itertools.count(1)

        async def dying_commit(space, *changes, writes=writes, fatal=fatal):
            done = await commit(space, *changes)
            if next(writes) == fatal:
                raise StoreError("died")
            return done

        with mock.patch.object(chat.store, "commit", dying_commit):
            await chat.advance(DAY)
        await chat.advance(JOB_LEASE)
        assert len(await closing_posts(chat, group)) == 1
        results.append(
            (await leaderboard(chat.router.play, group), (await bob.profile()).statistics)
        )
        if next(writes) <= fatal:
            break
    assert fatal > 8
    assert all(result == results[-1] for result in results)


async def test_a_game_that_went_nowhere_gets_no_podium_and_a_night_no_sound(chat):
    group, ann = club(chat, "Ann")
    await ann.say("/daily 09:00", group)
    await ann.say("/daily", group)
    await ann.say("/deal")
    await ann.say("/tournament start 18h", group)
    await ann.say("/join", group)
    await ann.say("/deal")
    await advance_to(chat, "2027-01-16T09:00")
    *_earlier, closing, morning = await chat.posts(group)
    assert (closing.text[0], closing.picture, closing.rings) == ("🏁", None, False)
    assert (morning.text[0], morning.picture, morning.rings) == ("🏆", None, True)


async def test_standings_have_pages_and_show_the_askers_row(chat):
    group, *people = club(chat, *(f"P{number}" for number in range(13)))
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


async def test_a_start_during_an_edit_of_its_lobby_still_gets_a_post_of_its_own(chat):
    group, ann = club(chat, "Ann")
    lobby = (await ann.say("/tournament start 20:00", group)).last
    await ann.say("/join", group)
    post = chat.messenger.post

    async def post_while_it_starts(*arguments):
        chat.messenger.post = post
        chat.now += 13 * 3600
        contest_id = lobby.reply.buttons[0][0].text
        await advance_contest(chat.router.play.services, AdvanceContest(contest_id))
        return await post(*arguments)

    chat.messenger.post = post_while_it_starts
    await chat.advance(60)
    assert [message.id == lobby.id for message in await chat.posts(group)] == [True, False]
