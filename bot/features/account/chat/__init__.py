"""/stats, /settings and /forget."""

from bot.chat.buttons import Style
from bot.chat.command import YES, Command
from bot.chat.context import Context
from bot.chat.feature import ChatFeature
from bot.chat.keyboards import new_game_row
from bot.chat.refusals import DeclinedError
from bot.chat.replies import Picture, Placement, Reply, theme_of
from bot.core.profiles import read_profile
from bot.features.account.actions import Forget, daily_streak
from bot.features.account.chat.settings import SETTINGS_OPTIONS, settings_command
from bot.features.account.text import daily_streak_text, tally_lines
from bot.wording.languages import N_, _
from bot.wording.quoting import plain
from renderers.chart import Bar, render_chart


async def _stats(context: Context) -> Reply:
    profile = await read_profile(context.tx)
    stats, other_lines = profile.statistics, context.wording.profile_lines(profile)
    if not stats.tallies and other_lines:
        return Reply("\n".join(other_lines))
    if not stats.tallies:
        raise DeclinedError(_("You have not played yet; start with /new."), new_game_row(context))
    daily = daily_streak_text(stats, await daily_streak(context.tx, context.chat))
    parts = ["\n".join(tally_lines(key, totals)) for key, totals in sorted(stats.tallies.items())]
    title = _("Recent games: runs completed, and moves")
    alt_text = "; ".join([title, *(f"{g.runs}/{g.of}, {g.moves}" for g in stats.recent)])
    bars = [Bar(game.runs, game.of, game.moves) for game in stats.recent]
    chart = Picture(render_chart(title, bars, theme_of(context.player.look)), alt_text)
    text = "\n\n".join([plain(context.user.name), *parts, *other_lines, daily])
    return Reply(text, chart if stats.recent else None)


async def _forget(context: Context) -> Reply:
    if not context.is_confirmed:
        context.note_ignored(context.text)
        text = _("Erase your games, statistics, ratings and settings for good?")
        question = context.question(text, "/forget yes")
        erase = context.button(_("Erase everything"), "forget", YES, style=Style.DANGER)
        return Reply(question, buttons=((erase, context.button(_("Keep playing"), "board")),))
    await context.act(Forget())
    return Reply(
        _("Done: I have erased you. An attempt at a contest that is still open stays used."),
        placement=Placement.IN_PLACE,
    )


CHAT = ChatFeature(
    commands=(
        Command("stats", N_("Show your statistics"), _stats, place=280, takes_words=False),
        Command(
            "settings",
            N_("Language, theme and deck"),
            settings_command,
            options=SETTINGS_OPTIONS,
            place=290,
        ),
        Command("forget", N_("Erase all that I keep about you"), _forget, place=320),
    ),
    more_buttons=((N_("Settings"), "settings"),),
)
