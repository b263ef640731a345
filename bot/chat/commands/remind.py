"""Reminders, under /settings: a private nudge when a streak is at risk, or a tournament begins."""

from bot.chat.clock_words import time_and_place, zones_meant
from bot.chat.context import Context
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.chat.zone_buttons import zone_rows
from bot.play import SetReminders
from bot.wording.languages import _
from bot.wording.quoting import plain

_EXAMPLE = "/settings remind 19:00 Berlin"
_HOURS = ("08:00", "12:00", "17:00", "19:00", "21:00")


async def remind(context: Context) -> Reply:
    words = context.text.casefold()
    if words.startswith("zone"):
        zones = zone_rows(context, "remind", words.removeprefix("zone").strip())
        return Reply(
            _("Which time is yours?"), buttons=zones, placement=Placement.IN_PLACE, private=True
        )
    if words:
        await context.act(_read(context, words))
    reminders = context.player.reminders
    if reminders is None:
        text = _(
            "Reminders are off. Pick an hour, and I will nudge you when your streak is at risk."
        )
    else:
        text = _(
            "I will nudge you at {time} ({zone}) if your streak is at risk, and when a tournament "
            "that you entered begins. At most once a day."
        ).format(time=reminders.hour, zone=reminders.zone)
    hours = tuple(
        context.button(
            f"✓ {hour}" if reminders and reminders.hour == hour else hour, "remind", hour
        )
        for hour in _HOURS
    )
    more = (
        context.button(_("Time zone…"), "remind", "zone"),
        context.button(_("Stop reminders"), "remind", "off"),
    )
    # "Remind me" is under a finished board, which stays as it is.
    placement = Placement.NEW if words in ("", "on") else Placement.IN_PLACE
    return Reply(
        text, buttons=(hours, more) if reminders else (hours,), placement=placement, private=True
    )


def _read(context: Context, words: str) -> SetReminders:
    if words.rstrip(".") in ("off", "stop", "no"):
        return SetReminders(hour="")
    hour, place = time_and_place(words)
    meant = zones_meant(place, context.now) if place else [""]
    if not meant:
        complaint = _("“{word}” is not a time or a time zone; try {example}.")
        raise DeclinedError(complaint.format(word=plain(place), example=_EXAMPLE))
    if len(meant) > 1:
        commands = [" ".join(filter(None, ["/settings remind", hour, zone])) for zone in meant]
        raise DeclinedError("\n".join([_("Which of these do you mean?"), *commands]))
    return SetReminders(hour, meant[0] or None)
