"""The rules of a shared game: whose turn it is, whose move can be undone, and late taps."""

from collections import Counter, defaultdict
from dataclasses import replace

from bot.core.actions import FillAndDeal, Hint, MakeMoves, ToBestPlace, Undo
from bot.core.game_rules import GameRules, Obstacle
from bot.core.loaded_game import LoadedGame
from bot.core.refusals import Reason, Refusal
from bot.core.snapshots import Company, Deed, Share, Snapshot
from bot.players.games import SavedGame
from bot.players.sharing import RECENT_KEPT, SharedStep, Sharing
from engine import errors
from engine.cards import Suit, card_name
from engine.game import Game
from engine.moves import DEAL, Action, Move
from engine.notation import TypedMove
from engine.saving.steps import read_step

TURN_SECONDS = 60
"""How long a player may be idle on their turn, before it passes on."""
SILENCE_SECONDS = 24 * 3600
MAX_SEATS = 20


class SharedRules(GameRules):
    def stale_refusal(self, game: LoadedGame, revision: int, action: object) -> Refusal | None:
        """Play a late action if nothing that was done since has touched the cards that it means."""
        steps = sharing_of(game.saved).recent
        if not any(step.revision == revision for step in steps):
            return super().stale_refusal(game, revision, action)
        since = [step for step in steps if step.revision >= revision]
        first = next((step for step in since if _spoils(step, action, game.actor.key)), None)
        if first is None:
            return None
        rival = (
            "" if first.player == game.actor.key else sharing_of(game.saved).name_of(first.player)
        )
        return Refusal(Reason.OUT_OF_DATE, game.snapshot(), rival=rival)

    def undo_obstacle(self, game: LoadedGame) -> Obstacle:
        sharing = sharing_of(game.saved)
        last = sharing.movers[-1]
        is_theirs = sharing.players[last] == game.actor.key
        return None if is_theirs else errors.NotYourMoveError(sharing.names[last] or "?")

    def resign_obstacle(self, game: LoadedGame) -> Obstacle:
        return None if is_in_charge(game) else Reason.TABLE_IN_USE

    def reveal_obstacle(self, game: LoadedGame) -> Obstacle:
        return None if game.saved.is_over else Reason.NOT_AT_A_SHARED_TABLE

    def restart_obstacle(self, game: LoadedGame) -> Obstacle:
        return Reason.NOT_AT_A_SHARED_TABLE

    def why_uncounted(self, saved: SavedGame) -> None:
        return None

    def before_step(self, game: LoadedGame, *, is_undo: bool) -> None:
        sharing = sharing_of(game.saved)
        seats = seats_at(sharing, game.now)
        if sharing.takes_turns and not is_undo and seats and seats[0] != game.actor.key:
            raise errors.NotYourTurnError(sharing.name_of(seats[0]))

    def after_step(self, game: LoadedGame, before: Game, action: Action | None) -> None:
        sharing, after, key = sharing_of(game.saved), game.saved.game, game.actor.key
        place, depth = sharing.place_of(key, game.actor.name), game.saved.depth
        is_undo = depth < len(sharing.movers)
        sharing.movers = (sharing.movers + [place] * depth)[:depth]
        sharing.have_moved = sorted({*sharing.have_moved, place})
        columns = [
            n for n, pile in enumerate(after.position.face_up) if pile != before.position.face_up[n]
        ]
        label = "" if is_undo else _label(before, action)
        step = SharedStep(key, before.moves, label, columns, is_undo)
        sharing.recent = [*sharing.recent, step][-RECENT_KEPT:]
        sharing.active_at = game.now
        if sharing.takes_turns:
            seats = sharing.seats if key in sharing.seats or is_undo else [*sharing.seats, key]
            has_shown_a_card = _hidden(after) < _hidden(before)
            at = seats.index(key) + has_shown_a_card if key in seats else 0
            sharing.seats, sharing.turn_began = seats[at:] + seats[:at], game.now

    def add_to_snapshot(self, snapshot: Snapshot, game: LoadedGame) -> Snapshot:
        saved, sharing = game.saved, sharing_of(game.saved)
        seats = [] if saved.is_over else seats_at(sharing, game.now)
        passes = _turns_passed(sharing, game.now)
        is_waited_for = len(seats) > 1 and passes < len(seats)
        last = snapshot.view.last
        company = Company(
            thread=sharing.thread,
            recent=tuple(
                Deed(
                    sharing.name_of(step.player),
                    step.label,
                    step.is_undo,
                    last.target if isinstance(last, Move) and step.label else None,
                )
                for step in sharing.recent[-3:]
            ),
            takes_turns=sharing.takes_turns,
            turns=tuple(map(sharing.name_of, seats)),
            turn_ends=sharing.turn_began + (passes + 1) * TURN_SECONDS if is_waited_for else None,
            is_seated=game.actor.key in sharing.seats,
            shares=shares_of(saved) if saved.is_over else (),
        )
        return replace(snapshot, company=company)


def sharing_of(saved: SavedGame) -> Sharing:
    assert saved.sharing, "a shared game is always stored with its players"
    return saved.sharing


def is_in_charge(game: LoadedGame) -> bool:
    """Whether the actor may end the game, without being an admin."""
    sharing = sharing_of(game.saved)
    return sharing.starter == game.actor.key or game.now >= sharing.active_at + SILENCE_SECONDS


def seats_at(sharing: Sharing, now: float) -> list[str]:
    """The order of play, from whoever's turn it is. Empty once everyone has been passed over."""
    passed = _turns_passed(sharing, now)
    return sharing.seats[passed:] + sharing.seats[:passed] if passed < len(sharing.seats) else []


def shares_of(saved: SavedGame) -> tuple[Share, ...]:
    """Credit each turned card and completed run to whoever made the move."""
    sharing, suits = sharing_of(saved), iter(saved.game.position.removed)
    turned = Counter[int]()
    runs: defaultdict[int, list[Suit]] = defaultdict(list)
    for place, word in zip(sharing.movers, saved.game.line.split(), strict=True):
        for _column, is_run in read_step(word).effects:
            if is_run:
                runs[place].append(next(suits))
            else:
                turned[place] += 1
    moves = Counter(sharing.movers)
    shares = [Share(sharing.names[n], moves[n], turned[n], tuple(runs[n])) for n in moves]
    return tuple(sorted(shares, key=lambda s: (-s.turned, -len(s.runs), -s.moves)))


def _turns_passed(sharing: Sharing, now: float) -> int:
    return max(0, int((now - sharing.turn_began) // TURN_SECONDS))


def _hidden(game: Game) -> int:
    return sum(map(len, game.position.face_down)) + len(game.position.stock)


def _label(before: Game, action: Action | None) -> str:
    if not isinstance(action, Move):
        return ""
    card = before.position.face_up[action.source][-action.count]
    return f"{action.source + 1}→{action.target + 1} {card_name(card)}"


def _spoils(step: SharedStep, action: object, actor_key: str) -> bool:
    """Whether a step that was made meanwhile changes what a late action means."""
    first = action.steps[0] if isinstance(action, MakeMoves) and len(action.steps) == 1 else action
    if isinstance(first, Hint):
        return False
    if isinstance(first, Move | TypedMove) and first.target is not None:
        return first.source in step.columns or first.target in step.columns
    if isinstance(first, TypedMove | ToBestPlace):
        return first.source in step.columns
    # Anything else is about the whole table, which only their own moves may have changed.
    is_deal_or_undo = first == DEAL or isinstance(first, FillAndDeal | Undo)
    return not (is_deal_or_undo and step.player == actor_key and step.label)
