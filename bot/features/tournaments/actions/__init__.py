"""What tournaments add to the play layer."""

from bot.contests.contest import Kind
from bot.core.feature import Feature
from bot.features.tournaments.actions.linking import (
    MakeLinkCode,
    RedeemLinkCode,
    Unlink,
    make_link_code,
    redeem_link_code,
    unlink_groups,
)
from bot.features.tournaments.actions.running import (
    CancelTournament,
    Disqualify,
    EndTournament,
    ExtendTournament,
    ListDisqualifiable,
    OpenRaceGame,
    RepeatWeekly,
    StartRace,
    cancel_tournament,
    end_tournament,
    extend_tournament,
    list_disqualifiable,
    open_race_game,
    repeat_weekly,
    set_disqualified,
    start_race,
)
from bot.features.tournaments.actions.starting import (
    Rematch,
    RestrictStarts,
    StartTournament,
    restrict_starts,
    start_rematch,
    start_tournament,
)
from bot.features.tournaments.records import OpenWeekly
from bot.features.tournaments.rules.kinds import (
    KnockoutRules,
    RaceRules,
    RoundRules,
    TournamentRules,
)
from bot.features.tournaments.rules.opening import (
    forget_weekly_starter,
    note_weekly_played,
    open_weekly,
)

FEATURE = Feature(
    actions={
        StartTournament: start_tournament,
        Rematch: start_rematch,
        RestrictStarts: restrict_starts,
        RepeatWeekly: repeat_weekly,
        ExtendTournament: extend_tournament,
        StartRace: start_race,
        OpenRaceGame: open_race_game,
        EndTournament: end_tournament,
        CancelTournament: cancel_tournament,
        ListDisqualifiable: list_disqualifiable,
        Disqualify: set_disqualified,
        MakeLinkCode: make_link_code,
        RedeemLinkCode: redeem_link_code,
        Unlink: unlink_groups,
    },
    jobs={OpenWeekly: open_weekly},
    contest_rules={
        Kind.TOURNAMENT: TournamentRules(),
        Kind.RACE: RaceRules(),
        Kind.KNOCKOUT: KnockoutRules(),
        Kind.ROUND: RoundRules(),
    },
    on_contest_closed=(note_weekly_played,),
    on_forget=(forget_weekly_starter,),
)
