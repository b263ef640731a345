"""What challenges and duels add to the play layer."""

from bot.contests.contest import Kind
from bot.core.feature import Feature
from bot.core.transaction import PlayerTransaction
from bot.features.duels import records
from bot.features.duels.actions import challenges, duels
from bot.features.duels.rules import DuelRules


async def _forget(tx: PlayerTransaction, _groups: set[str]) -> None:
    for challenge_id in await tx.take_members(records.CHALLENGES):
        await records.erase_challenge(tx.store, challenge_id)
    for rivalry_id in await tx.take_members(records.RIVALRIES):
        await records.erase_rivalry(tx.store, rivalry_id)


FEATURE = Feature(
    actions={
        duels.StartDuel: duels.start_duel,
        duels.DuelAgain: duels.duel_again,
        duels.ListWaitingDuels: duels.list_waiting_duels,
        duels.WithdrawDuel: duels.withdraw_duel,
    },
    game_actions={challenges.MakeChallenge: challenges.make_challenge},
    jobs={records.SettleChallenge: challenges.settle_challenge},
    contest_rules={Kind.DUEL: DuelRules()},
    links={
        challenges.CHALLENGE_PREFIX: challenges.read_challenge_link,
        duels.DUEL_PREFIX: duels.read_duel_link,
    },
    find_challenge_seed=(challenges.find_challenge_seed,),
    on_game_dealt=(challenges.take_up_challenge,),
    on_game_loaded=(challenges.add_challenge_to_game, duels.add_duel_to_game),
    on_game_ended=(challenges.answer_challenge, challenges.offer_challenge),
    on_game_put_aside=(challenges.close_answer,),
    on_forget=(_forget,),
)
