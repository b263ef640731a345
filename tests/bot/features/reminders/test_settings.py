from bot.play import SetReminders


async def test_reminders_are_off_until_asked_for_and_begin_at_seven_in_the_evening(ann):
    hours = [(await ann.profile()).reminder_hour]
    for action in (
        SetReminders(),
        SetReminders("08:30"),
        SetReminders(zone="Europe/Berlin"),
        SetReminders(""),
    ):
        await ann.do(action)
        hours.append((await ann.profile()).reminder_hour)
    assert hours == ["", "19:00", "08:30", "08:30", ""]
