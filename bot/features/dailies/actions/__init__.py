"""What dailies add to the play layer."""

from bot.contests.contest import Kind
from bot.core.feature import Feature
from bot.features.dailies.actions.past_days import (
    FindPastDaily,
    ListDays,
    find_past_daily,
    list_days,
)
from bot.features.dailies.actions.today import (
    ConfigureDaily,
    ListDailies,
    OpenDaily,
    PlayDaily,
    configure_daily,
    list_dailies,
    open_without_joining,
    play_daily,
)
from bot.features.dailies.records import OpenScheduledDaily, ProveNextDaily
from bot.features.dailies.rules import DailyRules, note_entry, note_results
from bot.features.dailies.rules.opening import open_on_schedule, prove_next

FEATURE = Feature(
    actions={
        PlayDaily: play_daily,
        OpenDaily: open_without_joining,
        ListDailies: list_dailies,
        ConfigureDaily: configure_daily,
        ListDays: list_days,
        FindPastDaily: find_past_daily,
    },
    jobs={OpenScheduledDaily: open_on_schedule, ProveNextDaily: prove_next},
    contest_rules={Kind.DAILY: DailyRules()},
    on_contest_entered=(note_entry,),
    on_contest_closed=(note_results,),
)
