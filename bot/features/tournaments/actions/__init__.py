"""What tournaments add to the play layer."""

from bot.contests.contest import Kind
from bot.core.feature import Feature
from bot.features.tournaments.actions import linking, racing, running, starting
from bot.features.tournaments.records import OpenWeekly
from bot.features.tournaments.rules import kinds, opening

FEATURE = Feature(
    actions={
        starting.StartTournament: starting.start_tournament,
        starting.Rematch: starting.start_rematch,
        starting.RestrictStarts: starting.restrict_starts,
        running.RepeatWeekly: running.repeat_weekly,
        running.ExtendTournament: running.extend_tournament,
        running.StartRace: running.start_race,
        running.MovePosts: running.move_posts,
        racing.GetReady: racing.get_ready,
        racing.OpenRaceGame: racing.open_race_game,
        running.EndTournament: running.end_tournament,
        running.CancelTournament: running.cancel_tournament,
        running.ListDisqualifiable: running.list_disqualifiable,
        running.Disqualify: running.set_disqualified,
        linking.MakeLinkCode: linking.make_link_code,
        linking.RedeemLinkCode: linking.redeem_link_code,
        linking.Unlink: linking.unlink_groups,
    },
    jobs={OpenWeekly: opening.open_weekly},
    contest_rules={
        Kind.TOURNAMENT: kinds.TournamentRules(),
        Kind.RACE: kinds.RaceRules(),
        Kind.KNOCKOUT: kinds.KnockoutRules(),
        Kind.ROUND: kinds.RoundRules(),
    },
    on_contest_closed=(opening.note_weekly_played,),
    on_forget=(opening.forget_weekly_starter,),
)
