"""Choosing when to be reminded, and the reminders themselves."""

from bot.chat.boards import BoardDraft
from bot.chat.buttons import Button, Style
from bot.chat.clock_words import time_and_place, zones_meant
from bot.chat.command import Command
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.notices import tell_player
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Placement, Reply
from bot.chat.services import ChatServices
from bot.chat.viewer import Viewer
from bot.chat.zone_buttons import REGIONS, zone_rows
from bot.core.snapshots import Snapshot
from bot.core.transaction import PlayerTransaction
from bot.features.reminders.actions import SetReminders, StreakCheck, check_start, check_streak
from bot.features.reminders.records import RemindOfStart, RemindOfStreak
from bot.players.player import Player
from bot.wording.languages import _, ngettext
from bot.wording.quoting import plain
from bot.wording.times import clock_for

_EXAMPLE = "/settings remind 19:00 Berlin"
_HOURS = ("08:00", "12:00", "17:00", "19:00", "21:00")


async def remind_command(context: Context) -> Reply:
    words = context.text.casefold()
    if words in ("zone", *(f"zone {region}" for region in REGIONS)):
        zones = zone_rows(context, "remind", words.removeprefix("zone").strip())
        question = _("Which time is yours?")
        return Reply(question, buttons=zones, placement=Placement.IN_PLACE, private=True)
    if words:
        await context.act(_read_reminders(context, words))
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
    chosen = reminders.hour if reminders else ""
    hours = tuple(
        context.button(f"✓ {hour}" if hour == chosen else hour, "remind", hour) for hour in _HOURS
    )
    more = (
        context.button(_("Time zone…"), "remind", "zone"),
        context.button(_("Stop reminders"), "remind", "off"),
    )
    # "Remind me" is under a finished board, which stays as it is.
    placement = Placement.NEW if words in ("", "on") else Placement.IN_PLACE
    keyboard = (hours, more) if reminders else (hours,)
    return Reply(text, buttons=keyboard, placement=placement, private=True)


def _read_reminders(context: Context, words: str) -> SetReminders:
    if words.rstrip(".") in ("off", "stop", "no"):
        return SetReminders(hour="")
    hour, place = time_and_place(words, _EXAMPLE)
    meant = zones_meant(place, context.now) if place else [""]
    if not meant:
        complaint = _("“{word}” is not a time or a time zone; try {example}.")
        raise DeclinedError(complaint.format(word=plain(place), example=_EXAMPLE))
    if len(meant) > 1:
        commands = [" ".join(filter(None, ["/settings remind", hour, zone])) for zone in meant]
        raise DeclinedError("\n".join([_("Which of these do you mean?"), *commands]))
    return SetReminders(hour, meant[0] or None)


async def _remind_of_streak(services: ChatServices, job: RemindOfStreak) -> float | None:
    check = StreakCheck()

    async def compose(tx: PlayerTransaction, viewer: Viewer) -> Reply | None:
        nonlocal check
        check = await check_streak(tx)
        risk, reminders = check.risk, viewer.player.reminders
        if risk is None or reminders is None:
            return None
        ends = clock_for(viewer.chat.platform, reminders.zone)(risk.ends)
        text = ngettext(
            "A new daily is open, and ends {time}. Win it to keep your streak of {count} day.",
            "A new daily is open, and ends {time}. Win it to keep your streak of {count} days.",
            risk.streak,
        ).format(count=risk.streak, time=ends)
        if risk.contest_id:  # This still leads to it after its group's midnight.
            return _reminder(viewer, f"🔥 {text}", "join", risk.contest_id)
        return _reminder(viewer, f"🔥 {text}", "daily", f"play {risk.group_id}")

    retry_at = await tell_player(services, job.user_key, compose, is_their_hour=True)
    return retry_at or check.look_again


async def _remind_of_start(services: ChatServices, job: RemindOfStart) -> float | None:
    async def compose(tx: PlayerTransaction, viewer: Viewer) -> Reply | None:
        contest = await check_start(tx, job.contest_id)
        if contest is None:
            return None
        text = _("It has begun: {contest}").format(contest=viewer.wording.contest_title(contest))
        return _reminder(viewer, f"🏆 {text}", "join", contest.id)

    return await tell_player(services, job.user_key, compose)


def _reminder(viewer: Viewer, text: str, command: str, words: str) -> Reply:
    go = Button(_("Play"), command, words, style=Style.PRIMARY)
    return Reply(text, buttons=((go, viewer.button(_("Stop reminders"), "remind", "off")),))


def _remind_me_button(viewer: Viewer) -> Button:
    return viewer.button(_("Remind me"), "remind", "on")


def _amend_board(viewer: Viewer, game: Snapshot, draft: BoardDraft) -> None:
    if game.is_over and game.contest and game.contest.day and not viewer.player.reminders:
        draft.extras.append(_remind_me_button(viewer))


def _in_the_lobby(viewer: Viewer) -> Reply:
    if viewer.player.reminders:
        return Reply(notice=_("You are in. I will remind you when it starts."), private=True)
    text = _("You are in. Tap its button again once it has started.")
    return Reply(text, buttons=((_remind_me_button(viewer),),), private=True)


def _stop_reminders(player: Player) -> None:
    player.reminders = None


CHAT = ChatFeature(
    commands=(Command("remind", "", remind_command),),
    jobs={RemindOfStreak: _remind_of_streak, RemindOfStart: _remind_of_start},
    on_board=(_amend_board,),
    on_lobby=(_in_the_lobby,),
    on_unreachable=(_stop_reminders,),
)
