"""Reminders are few, and stop when they are ignored."""

from tests.support.contests import advance_to


async def test_reminders_come_once_a_day_and_stop_after_three_that_are_ignored(chat):
    ann = chat.person()
    await ann.say("/settings remind 7pm")
    # She enters two tournaments for the first day, and one for each of the next four.
    for start in (
        "friday 9:00",
        "friday 10:00",
        "saturday 9:00",
        "sunday 9:00",
        "monday 9:00",
        "tuesday 9:00",
    ):
        ann.belong_to(group := chat.group())
        await ann.say(f"/tournament start {start}", group)
        await ann.say("/join", group)
    before, counts = len(await chat.sent_to(ann)), []
    for day in range(15, 20):
        await advance_to(chat, f"2027-01-{day}T12:00")
        counts.append(len(await chat.sent_to(ann)) - before)
    assert counts == [1, 2, 3, 3, 3]
    assert (await ann.profile()).reminder_hour == ""
