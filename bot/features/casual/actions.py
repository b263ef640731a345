"""Starting, restarting, resigning and resuming, and a deal as a link."""

import base64
from dataclasses import dataclass, replace
from functools import partial

from bot.core.actions import Action, Origin, SlowAction, Undo
from bot.core.feature import Feature
from bot.core.game_rules import CONTEST_GAME_RULES
from bot.core.keeping import save_new_game
from bot.core.loaded_game import LoadedGame
from bot.core.moves import play_steps
from bot.core.outcomes import Outcome, PastDeal, Started
from bot.core.refusals import Reason, Refusal, RefusedError
from bot.core.searches import Search
from bot.core.services import PlayServices
from bot.core.snapshots import Permit, Snapshot
from bot.core.transaction import PlayerTransaction
from bot.deals.supply import casual_seed, shipped_deal
from bot.players.fairness import note_deal_known, note_restart, stop_counting
from bot.players.games import SavedGame, Uncounted
from bot.players.player import Player
from bot.players.statistics import streak_at_stake, take_back_resignation
from bot.storage.records import NewerRecordError
from engine.coaching import Grade
from engine.errors import BadSeedError
from engine.game import Game
from engine.lines import Proof
from engine.scoring import Scoring
from engine.variants import SUIT_COUNTS, VARIANTS, Variant

DEAL_PREFIX = "d_"
_SCORINGS = {scoring[:2]: scoring for scoring in Scoring}


@dataclass(frozen=True)
class NewGame(SlowAction[Started]):
    """Put their casual game aside, and deal another. What is left out is as it was last time."""

    variant: Variant | None = None
    suits: int | None = None
    scoring: Scoring | None = None
    seed: str | None = None
    proven: bool = True
    """Whether the deal must be winnable. It is ignored if there is a seed."""
    drop: bool = False
    """Whether to go ahead even if that ends a streak, or settles a challenge."""
    challenge: str = ""
    """The challenge that it answers, whose deal it gets if there is no seed."""
    grade: Grade | None = None
    """How hard a proven deal is. It is as last time only if no variant or suits are given."""


@dataclass(frozen=True)
class Restart(Action[Started]):
    """Begin the same deal again. A closed contest's, or an earlier game's, is their casual game."""

    drop: bool = False


@dataclass(frozen=True)
class Resign(Action[Outcome]):
    """End the game as it stands."""


@dataclass(frozen=True)
class ShowSeed(Action[Outcome]):
    """Have the game's snapshots give its seed. If it can go on, it no longer counts."""


@dataclass(frozen=True)
class Resume(Action[Outcome]):
    """Take a resignation back."""


async def new_game(tx: PlayerTransaction, action: NewGame) -> Started | Search[Started]:
    """Deal a new casual game. If its deal must be proved first, nothing else waits for that."""
    if action.suits not in (None, *SUIT_COUNTS):
        raise ValueError(f"a game has 1, 2 or 4 suits, not {action.suits}")
    seed = action.seed or await _challenge_seed(tx, action.challenge)
    if not action.drop:
        await refuse_to_drop(tx)
    player, deals = tx.player, tx.services.deals
    variant = action.variant or VARIANTS[player.variant]
    suits = action.suits or player.suits
    grade = _grade_wanted(action, player)
    action = replace(action, variant=variant, suits=suits, grade=grade)
    begin = partial(_begin, action)
    if action.seed is not None or action.challenge or not action.proven:
        return await begin(tx, Proof(seed or casual_seed(), line=""))
    if ready := await deals.take_casual(variant, suits, grade):
        return await begin(tx, ready)
    if not grade and (shipped := shipped_deal(variant, suits, player, tx.owner.key)):
        # Its win is published. It counts only on a start, which a player cannot bring about.
        has_started = tx.services.workers.warm.is_set()
        return await _begin(
            replace(action, seed=shipped.seed) if has_started else action, tx, shipped
        )
    before = await tx.summarise_if_readable(player.casual)

    async def begin_if_unchanged(tx: PlayerTransaction, deal: Proof) -> Started:
        if await tx.summarise_if_readable(tx.player.casual) != before:  # They chose to play on.
            raise RefusedError(Reason.OUT_OF_DATE)
        return await begin(tx, deal)

    return Search(partial(deals.prove_casual, variant, suits, grade), begin_if_unchanged)


async def _challenge_seed(tx: PlayerTransaction, challenge_id: str) -> str | None:
    if not challenge_id:
        return None
    for find_seed in tx.services.features.find_challenge_seed:
        if seed := await find_seed(tx, challenge_id):
            return seed
    raise RefusedError(Reason.CHALLENGE_EXPIRED)


async def _begin(action: NewGame, tx: PlayerTransaction, deal: Proof) -> Started:
    """Make this deal their casual game, and remember its kind for next time."""
    assert action.variant
    assert action.suits
    player = tx.player
    scoring = action.scoring or player.last_scoring
    player.variant, player.suits = action.variant.key, action.suits
    player.scoring, player.grade = scoring.value, action.grade or ""
    try:
        saved = SavedGame.begin(Game.new(action.variant, action.suits, deal.seed, scoring))
    except BadSeedError as error:
        raise RefusedError(Refusal(Reason.ILLEGAL, error=error)) from None
    saved.proof = deal.line
    if action.seed is not None:
        note_deal_known(saved, Uncounted.NAMED_DEAL)
    saved.challenge = action.challenge
    await tx.announce(tx.services.features.on_game_dealt, saved)
    before = await tx.summarise_if_readable(player.casual)
    game = await save_new_game(tx, saved)
    return Started(
        game.snapshot(),
        is_proven=bool(deal.line),
        grade=action.grade,
        left_unfinished=bool(before and before.ref.revision and not before.is_over),
    )


def _grade_wanted(action: NewGame, player: Player) -> Grade | None:
    if action.seed is not None or action.challenge or not action.proven:
        return None
    is_as_before = not (action.grade or action.variant or action.suits)
    return Grade(player.grade) if is_as_before and player.grade else action.grade


async def restart(tx: PlayerTransaction, game: LoadedGame, action: Restart) -> Started:
    game.require(Permit.RESTART)
    old = game.saved.game
    if game.rules.restarts_by_undoing:
        back = await play_steps(tx, game, [Undo(game.saved.depth)])
        return Started(back.game, is_restart=True)
    if not (action.drop or game.saved.side or game.saved.id == tx.player.casual):
        await refuse_to_drop(tx)
    if game.rules is CONTEST_GAME_RULES:
        same_deal = NewGame(old.opening.variant, old.opening.suits, old.scoring, old.seed)
        return await _begin(same_deal, tx, Proof(old.seed or "", line=""))
    saved = SavedGame.begin(old.restart())
    saved.proof = game.saved.proof
    note_restart(saved, game.saved)
    saved.unknown = game.saved.unknown
    restarted = await save_new_game(tx, saved, game.saved.side)
    return Started(restarted.snapshot(), is_restart=True)


async def resign(tx: PlayerTransaction, game: LoadedGame, _action: Resign) -> Outcome:
    game.require(Permit.MOVE)
    if obstacle := game.rules.resign_obstacle(game):
        raise game.refused(obstacle)
    game.saved.ended = tx.now
    game.saved.resignation = None if game.saved.sharing else 0
    await tx.save(game)
    return Outcome(game.snapshot())


async def show_seed(tx: PlayerTransaction, game: LoadedGame, _action: ShowSeed) -> Outcome:
    await give_seed_away(tx, game)
    return Outcome(game.snapshot())


async def give_seed_away(tx: PlayerTransaction, game: LoadedGame) -> None:
    game.require(Permit.SHARE)
    if game.seed_would_cost:
        await stop_counting(tx.records, game.saved, Uncounted.SEED_SHOWN)
        await tx.save(game)


async def resume(tx: PlayerTransaction, game: LoadedGame, _action: Resume) -> Outcome:
    game.require(Permit.RESUME)
    saved = game.saved
    await take_back_resignation(tx.records, saved)
    saved.ended = None
    saved.resignation = None
    saved.resumptions += 1
    await tx.save(game)
    return Outcome(game.snapshot())


async def refuse_to_drop(tx: PlayerTransaction) -> None:
    """Refuse with WOULD_DROP_GAME if something would be lost by putting their casual game aside."""
    try:
        present = await tx.find(tx.player.casual)
    except NewerRecordError:
        raise RefusedError(Reason.WOULD_DROP_GAME) from None  # We cannot tell if it is over.
    if present and present.saved.game.moves and not present.saved.is_over:
        streak = await streak_at_stake(tx.records, present.saved)
        if streak or present.saved.challenge:
            raise RefusedError(Refusal(Reason.WOULD_DROP_GAME, present.snapshot(), streak=streak))


def replay_of(deal: PastDeal) -> NewGame:
    """The action that makes a closed contest's deal their casual game."""
    return NewGame(deal.variant, deal.suits, deal.scoring, deal.seed)


def deal_code(game: Snapshot) -> str:
    """A game's deal for a link, like ``spider_2st_cGljbmlj``; a prefix goes before it."""
    seed = game.seed or ""
    short_seed = seed.removeprefix("seed:")
    written = seed if ":" in short_seed else short_seed
    code = base64.urlsafe_b64encode(written.encode()).decode().rstrip("=")
    view = game.view
    return f"{view.variant.key}_{view.suits}{game.scoring[:2]}_{code}"


def read_deal_code(text: str) -> NewGame | None:
    """Read what `deal_code` wrote; None if it is damaged."""
    try:
        key, terms, code = text.split("_", 2)
        seed = base64.urlsafe_b64decode(code + "==").decode()
        deal = NewGame(VARIANTS[key], int(terms[:1]), _SCORINGS[terms[1:]], seed)
    except (KeyError, ValueError):
        return None
    return deal if seed and deal.suits in SUIT_COUNTS else None


async def _read_link(_services: PlayServices, _origin: Origin, code: str) -> NewGame | None:
    return read_deal_code(code)


FEATURE = Feature(
    actions={NewGame: new_game},
    game_actions={Restart: restart, Resign: resign, Resume: resume, ShowSeed: show_seed},
    links={DEAL_PREFIX: _read_link},
)
