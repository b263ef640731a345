"""A group's morning post, with yesterday's result and today's deal, and its farewell if idle."""

from dataclasses import replace

from bot.chat.buttons import Button
from bot.chat.contest_messages import ContestMessages
from bot.chat.podiums import best_game_button, best_rows, podium
from bot.chat.replies import Reply
from bot.chat.services import ChatServices
from bot.core.contest_reads import read_contest, read_standings
from bot.core.groups import note_in_group
from bot.core.values import Group, UpdatePosts, Venue
from bot.features.dailies.rules import daily_id, has_gone_idle
from bot.features.leaderboards.chat import champion_lines, champion_notice, note_champion_told
from bot.support.days import day_after
from bot.wording.contests import players_text, row_lines, row_text
from bot.wording.languages import _

_TODAYS_ROWS = 5


class DailyMessages(ContestMessages):
    def extra_lines(self) -> list[str]:
        streak = 0 if self.contest.is_worldwide else self.group.streak.length_on(self.contest.day)
        return ["🔥 " + _("Group streak in days: {count}").format(count=streak)] if streak else []

    def buttons(self) -> tuple[Button, ...]:
        """Make the post's buttons. With no browser table, Join is alone, and is labelled Play."""
        buttons = super().buttons()
        return (replace(buttons[0], label=_("Play")),) if len(buttons) == 1 else buttons

    @property
    def is_regular(self) -> bool:
        return bool(self.group.post_at)

    def first_post_time(self) -> float:
        """The group's hour, if it has chosen one, even if someone opened the daily earlier."""
        return self.group.moment(self.contest.day, self.group.post_at) if self.group.post_at else 0

    async def update_post(self, venue: Venue) -> None:
        """Send or edit the day's post. Its result is announced in the next day's post."""
        services, daily, group = self.services, self.contest, self.group
        today = group.today(services.now)
        is_new = not venue.message and not daily.is_revealed
        season = venue.season or (group.new_champion if is_new else "")
        quiet = group.notified_on == today or (self.is_night and not group.post_at)

        def note_posted(group: Group) -> None:
            group.notified_on = today
            if group.new_champion == season:
                group.new_champion = ""

        if season != venue.season:
            await self.change_venue(lambda venue: setattr(venue, "season", season))
        await self.show(venue, replace(await self._morning_post(season), quiet=quiet))
        if is_new:
            await note_in_group(services.core, group.key, note_posted)
        if daily.is_revealed and group.daily != daily.id:
            await services.jobs.add(UpdatePosts(group.daily, group.key), services.now)

    async def _morning_post(self, season: str) -> Reply:
        """Make the post. ``season`` is a month whose champion it is to name, if any."""
        services, daily = self.services, self.contest
        yesterdays_id = daily_id(self.group.key, day_after(daily.day, -1))
        yesterday = await read_contest(services.core, yesterdays_id)
        best = await best_rows(services, yesterday) if yesterday else []
        picture = podium(services, yesterday, best) if yesterday else None
        news = await champion_lines(services, self.group, season)
        if yesterday and (qualified := [row for row in best if row.entry.qualifies_for_podium]):
            news.append(_("Yesterday") if yesterday.is_revealed else _("Yesterday, so far"))
            news += [row_text(yesterday, row) for row in qualified]
        if not daily.is_revealed:
            news += self.extra_lines()
        today = await read_standings(services.core, daily, _TODAYS_ROWS)
        lines = [*news, ""] if news else []
        lines += [f"🏆 {self.title}", self.status(), *row_lines(daily, today.rows)]
        if today.last_number > 1:
            lines.append(f"… {players_text(today.total)}")
        lines.append(f"SHA-256: {daily.commitment[:20]}…")  # /standings has the whole hash.
        looking_back = (best_game_button(yesterday.id),) if yesterday and picture else ()
        buttons = (self.buttons(), (*looking_back, Button(_("More…"), "daily", "more")))
        return Reply("\n".join(lines), picture, tuple(filter(None, buttons)))


async def farewell(services: ChatServices, group: Group) -> Reply | None:
    if group.is_dormant or not has_gone_idle(group, group.today(services.now)):
        return None
    line = _("Nobody has played for a week, so I will keep quiet until the next /daily.")
    return await champion_notice(services, group, line)


def note_farewell(today: str, group: Group) -> None:
    note_champion_told(today, group)
    group.is_dormant = True
