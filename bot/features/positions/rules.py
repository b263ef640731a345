"""The rules of a pasted position: a move that would show an unknown card waits for its name."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from bot.core.game_rules import GameRules, Obstacle
from bot.core.loaded_game import LoadedGame
from bot.core.refusals import Reason
from bot.core.snapshots import Question, Snapshot
from bot.features.positions.records import Ranks, ranks_of
from bot.players.games import SavedGame
from engine.game import Game
from engine.lines import read_line, write_line
from engine.moves import Action
from engine.pasting.unknown_cards import Showing, about_to_show, candidates
from engine.position import play


class PositionRules(GameRules):
    def reveal_obstacle(self, game: LoadedGame) -> Obstacle:
        return Reason.RANKED_GAME_ON if game.resembles_ranked_game else None

    hint_obstacle = ranking_obstacle = reveal_obstacle

    def may_play_now(self, saved: SavedGame, actions: Sequence[Action]) -> bool:
        must_wait = bool(saved.unknown and about_to_show(saved.game, actions, saved.unnamed))
        saved.waiting = write_line(actions) if must_wait else ""
        return not must_wait

    def add_to_snapshot(self, snapshot: Snapshot, game: LoadedGame) -> Snapshot:
        saved = game.saved
        showing = still_to_name(saved)
        if not showing:
            return snapshot
        question = Question(
            action=read_line(saved.waiting)[0],
            columns=tuple(place.column for place in showing),
            is_deal=showing[0].is_dealt,
            candidates=candidates(saved.game, saved.unnamed),
        )
        return replace(snapshot, question=question)


def still_to_name(saved: SavedGame) -> list[Showing]:
    """The places whose cards must be named before the waiting action can be played."""
    if not saved.waiting or saved.is_over:
        return []
    return about_to_show(saved.game, read_line(saved.waiting), saved.unnamed)


def has_had_table(own: Game, pasted: Sequence[Ranks]) -> bool:
    """Whether a player has had any of these tables in their own game.

    Only visible cards are compared, so the answer tells nothing about hidden ones.
    """
    positions = accumulate(own.actions(), lambda at, step: play(at, step)[0], initial=own.opening)
    return any(_are_alike(table, seen) for seen in map(ranks_of, positions) for table in pasted)


def _are_alike(one: Ranks, other: Ranks) -> bool:
    """Whether the columns are the same in any order, or in order but for the two of one move."""
    if len(one) != len(other):
        return False
    differing = sum(ours != theirs for ours, theirs in zip(one, other, strict=True))
    return sorted(one) == sorted(other) or differing <= min(2, sum(map(bool, one)) // 3)
