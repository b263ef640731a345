"""What challenges and duels add to the play layer."""

from bot.contests.contest import Kind
from bot.core.feature import Feature
from bot.core.transaction import PlayerTransaction
from bot.features.duels.actions.challenges import (
    CHALLENGE_PREFIX,
    MakeChallenge,
    add_challenge_to_game,
    answer_challenge,
    make_challenge,
    offer_challenge,
    read_challenge_link,
    settle_challenge,
    take_up_challenge,
)
from bot.features.duels.actions.duels import (
    DUEL_PREFIX,
    DuelAgain,
    StartDuel,
    add_duel_to_game,
    duel_again,
    read_duel_link,
    start_duel,
)
from bot.features.duels.records.challenges import CHALLENGES, SettleChallenge, erase_challenge
from bot.features.duels.records.rivalries import RIVALRIES, erase_rivalry
from bot.features.duels.rules import DuelRules


async def _forget(tx: PlayerTransaction, _groups: set[str]) -> None:
    for challenge_id in await tx.take_members(CHALLENGES):
        await erase_challenge(tx.store, challenge_id)
    for rivalry_id in await tx.take_members(RIVALRIES):
        await erase_rivalry(tx.store, rivalry_id)


FEATURE = Feature(
    actions={StartDuel: start_duel, DuelAgain: duel_again},
    game_actions={MakeChallenge: make_challenge},
    jobs={SettleChallenge: settle_challenge},
    contest_rules={Kind.DUEL: DuelRules()},
    links={CHALLENGE_PREFIX: read_challenge_link, DUEL_PREFIX: read_duel_link},
    on_game_dealt=(take_up_challenge,),
    on_game_loaded=(add_challenge_to_game, add_duel_to_game),
    on_game_ended=(answer_challenge, offer_challenge),
    on_game_dropped=(answer_challenge,),
    on_forget=(_forget,),
)
