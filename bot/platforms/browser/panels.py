"""What the page's dialogs list: games, standings, statistics and settings."""

import math

from bot.contests import standings
from bot.contests.contest import Contest
from bot.contests.groups import WORLD, load_group
from bot.contests.services import Services
from bot.platforms.browser import requests
from bot.platforms.browser.frames import SettingsJson
from bot.play import Calendar, DailyChoice, Profile, Snapshot, User
from bot.wording import contests
from bot.wording.dailies import MARKS, daily_name, past_day_text
from bot.wording.languages import _
from bot.wording.names import game_title, moves_name
from bot.wording.puzzles import puzzle_rating_text
from bot.wording.statistics import daily_streak_text, tally_lines

_PAGE = 20


def game_row(game: Snapshot) -> requests.GameRowJson:
    progress = _("finished") if game.is_over else moves_name(game.view.moves)
    return requests.GameRowJson(game=game.id, title=contests.title_of_game(game), progress=progress)


def daily_row(choice: DailyChoice) -> requests.DailyRowJson:
    game = game_title(choice.variant, choice.suits)
    return requests.DailyRowJson(
        group=choice.group_id,
        title=daily_name(choice),
        game=game,
        has_begun=choice.has_begun,
    )


def calendar_json(calendar: Calendar) -> requests.CalendarJson:
    return requests.CalendarJson(
        group=calendar.group_id,
        has_earlier=calendar.has_earlier,
        days=[(past.day, f"{MARKS[past.mark]} {past_day_text(past)}") for past in calendar.days],
    )


async def standings_json(
    services: Services, contest: Contest, user: User, page: int
) -> requests.StandingsJson:
    store = services.store
    pages = max(1, math.ceil(await standings.entrants(store, contest.id) / _PAGE))
    page = min(page, pages)
    rows = await standings.page(store, contest.id, (page - 1) * _PAGE, _PAGE)
    own = await standings.row_of(store, contest, user.key)
    if own and own.key not in [row.key for row in rows]:
        rows.append(own)
    group = await load_group(store, own.entry.group if own else contest.home)
    return requests.StandingsJson(
        title=contests.title(contest),
        status=contests.status(contest, group.local(services.clock())),
        conditions="" if contest.is_revealed else contests.conditions(contest),
        page=page,
        pages=pages,
        rows=[
            requests.StandingRowJson(
                place=row.place,
                name=row.entry.name,
                result=contests.result_text(contest, row.entry),
                rating=contests.rating_text(row.entry.rating, row.entry.rating_change)
                if row.entry.rating
                else "",
                is_own=row.key == user.key,
            )
            for row in contests.with_distinct_names(rows)
        ],
    )


async def statistics_json(services: Services, profile: Profile) -> requests.StatisticsJson:
    stats = profile.statistics
    today = (await load_group(services.store, WORLD)).today(services.clock())
    return requests.StatisticsJson(
        tallies=[tally_lines(key, tally) for key, tally in sorted(stats.tallies.items())],
        puzzles=puzzle_rating_text(profile.puzzle_rating) if profile.puzzle_rating else "",
        daily=daily_streak_text(stats, today),
        recent=[
            requests.RecentGameJson(runs=game.runs, of=game.of, moves=game.moves)
            for game in stats.recent
        ],
    )


def settings_json(profile: Profile) -> SettingsJson:
    return SettingsJson(
        language=profile.language,
        theme=profile.theme,
        four_colours=profile.four_colours,
        shows_chance=profile.shows_chance,
        reminder=profile.reminder_hour,
    )
