"""A game as it is stored."""

import secrets
from collections.abc import Mapping
from enum import IntEnum, StrEnum, auto
from functools import cached_property
from typing import Any, ClassVar, Self, cast

import msgspec

from bot.players.sharing import Sharing
from bot.storage.records import Migration, Record, only_adds_fields
from engine.game import Game
from engine.lines import Line, read_line, write_line
from engine.pasting.unknown_cards import hidden_places
from engine.puzzles import Aim
from engine.saving.record import dump_game, is_newer_game, load_game, pack_game
from engine.view import View

LONGEST_PAUSE = 15 * 60
"""The most seconds that one pause adds to a casual game's time."""


class Tallied(IntEnum):
    """How much of a game the player's statistics have counted."""

    NOT_YET = 0
    PLAYED = 1
    ENDED = 2


class Best(StrEnum):
    """A personal record that a win can set."""

    FIRST_WIN = auto()
    SCORE = auto()
    MOVES = auto()
    TIME = auto()
    STREAK = auto()


class Uncounted(StrEnum):
    """Why a game does not count. `bot.players.fairness` has the rule."""

    NAMED_DEAL = auto()
    """The bot did not choose its deal, or it came by a link that holds its seed."""
    PLAYED_BEFORE = auto()
    SEED_SHOWN = auto()
    HINTED = auto()
    ASSISTED = auto()
    """They asked for something that shows or uses its hidden cards."""
    FROM_ELSEWHERE = auto()
    SHARED = auto()


class Side(StrEnum):
    """A player may have one game of each of these kinds beside their casual game."""

    PUZZLE = auto()
    PUZZLE_RACE = auto()
    PUZZLE_OWN = auto()
    """A puzzle made of a mistake in one of their own games."""
    POSITION = auto()
    """A position that they pasted."""
    SHARED = auto()
    """A group's one game, which all its members play."""


class PuzzleAttempt(msgspec.Struct, omit_defaults=True):
    puzzle: str
    aim: Aim
    line: str
    """A shortest way to the aim or, in a puzzle from their own game, the coach's."""
    rating: int
    """The puzzle's rating."""
    is_fresh: bool
    """They have not had it before, so it is rated."""
    race: str = ""
    is_solved: bool = False
    own_rating: int = 0
    """The player's rating after this puzzle."""
    rating_change: int = 0
    """What this puzzle did to the player's rating."""
    count: int = 1
    """How many gaps or joins its aim wants."""


class Branch(msgspec.Struct, omit_defaults=True):
    """The reviewed game that this one plays on from."""

    game: str
    moves: int
    line: str = ""
    """That game's moves, in a record of format 2, whose reviewed game was deleted."""


def _add_uncounted(fields: dict[str, Any]) -> None:
    """Format 2 had a flag for some of the causes, and let a named deal or a hinted game count."""
    causes = {
        Uncounted.ASSISTED: fields.get("assisted"),
        Uncounted.PLAYED_BEFORE: fields.pop("is_repeat", False),
        Uncounted.NAMED_DEAL: fields.get("practice"),
        Uncounted.HINTED: fields["table"].get("hints"),
    }
    if not fields.get("records_set"):  # A record that was set stays.
        fields["uncounted"] = next((why for why, applies in causes.items() if applies), None)


class SavedGame(Record, dict=True):
    """A game, and what the engine does not know about it: its clock and its ending."""

    FORMAT = 3
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {1: only_adds_fields, 2: _add_uncounted}

    id: str
    table: dict[str, Any]
    """The game, as `engine.saving.record` writes it."""
    started: float | None = None
    """When the first move was made."""
    ended: float | None = None
    plan: str = ""
    """What is left of the last hint's plan."""
    proof: str = ""
    """A line that wins the deal from its start."""
    solution: str = ""
    """The winning line that /solve last found."""
    solved_at: int = 0
    """The move count at which /solve found that line; -1 if it is from the start."""
    assisted: bool = False
    """They asked something that sees the hidden cards."""
    finishable: bool = False
    """No card is hidden, and the solver has found a win."""
    practice: bool = False
    """Losing it ends no streak: its deal was known beforehand, or its contest was called off."""
    tallied: Tallied = Tallied.NOT_YET
    shown: float | None = None
    """In a contest or a puzzle, when its player first had its table, which starts their clock."""
    day: str = ""
    """For a daily, the day that it belongs to."""
    carries: list[tuple[int, int]] = msgspec.field(default_factory=list)
    """For each carry: the depths before and after it. It is undone and redone as one."""
    uncounted: Uncounted | None = None
    uncounted_since: int = 0
    """The revision at which it stopped counting."""
    was_won: bool = False
    """They had won this deal before, so this game is left out of their statistics."""
    played_at: float | None = None
    """When it last changed."""
    time_left_out: float = 0
    """Long absences from a casual game, less any time by which the clock was set back."""
    hinted_at: int = -1
    """The revision of the last hint that was counted."""
    resignation: int | None = None
    """If they resigned and may take that back: the winning streak that it ended."""
    resumptions: int = 0
    challenge: str = ""
    """The challenge that it answers."""
    records_set: list[Best] = msgspec.field(default_factory=list)
    other_plans: list[str] = msgspec.field(default_factory=list)
    """The plans that were offered before ``plan``, at the same revision."""
    branch: Branch | None = None
    side: Side | None = None
    puzzle: PuzzleAttempt | None = None
    unknown: list[int] = msgspec.field(default_factory=list)
    """The hidden places that hold only stand-ins. See `engine.pasting.unknown_cards`."""
    waiting: str = ""
    """An action that will be played once they have named the cards that it shows."""
    named: list[int] = msgspec.field(default_factory=list)
    """The places that they have named so far for the action that is waiting."""
    sharing: Sharing | None = None
    contest_kind: str = ""
    """The `Kind` of its contest, which it outlasts."""
    aside_at: int | None = None
    """The revision at which it was last put aside; None if it never has been."""
    is_starred: bool = False
    is_judged: bool = False
    """The coach has been through it as it stands."""
    accuracy: int | None = None
    """As a percentage."""

    @classmethod
    def begin(cls, game: Game) -> Self:
        return cls(id=secrets.token_hex(4), table=dump_game(game))

    @cached_property
    def game(self) -> Game:
        return load_game(self.table)

    def is_newer(self) -> bool:
        return is_newer_game(self.table)

    def check(self) -> None:
        step = self.game.last_step
        if step and max(step.columns, default=0) >= self.game.opening.variant.columns:
            raise ValueError("the last move names a column that is not there")
        self.planned()

    def update(self, game: Game, now: float) -> None:
        if self.started is None and game.moves:
            self.started = now
        if game.moves != self.game.moves:
            self._keep_time(now)
            self.is_judged, self.accuracy = False, None
        if game.won:
            self.ended = now
        self.table = dump_game(game)
        self.game = game

    def pack(self) -> None:
        """Make it small for keeping, without what a search can find again."""
        self.table = pack_game(self.game)
        self.plan = self.proof = self.solution = ""
        self.other_plans, self.hinted_at, self.solved_at = [], -1, 0
        if not self.can_go_on:
            self.carries = []

    def unpack(self) -> None:
        self.table = dump_game(self.game)

    @property
    def is_aside(self) -> bool:
        """Whether another game has taken its place. That holds even while it is open again."""
        return self.aside_at is not None

    @property
    def is_under_way(self) -> bool:
        """Whether it is unfinished and, if it was put aside, has been played since."""
        return not self.is_over and self.aside_at != self.revision

    @property
    def is_kept(self) -> bool:
        """Whether it has a place in its player's history."""
        return self.game.moves > 0 and not (self.puzzle or self.sharing)

    @property
    def was_shared(self) -> bool:
        """Whether it is a player's copy of a game that their group played."""
        return self.uncounted is Uncounted.SHARED

    @property
    def stamp(self) -> str:
        """Its id and revision, as buttons carry them."""
        return f"{self.id}.{self.revision}"

    @property
    def revision(self) -> int:
        """How many moves, undos and redos it has had."""
        return self.game.moves

    @property
    def is_over(self) -> bool:
        return self.ended is not None

    @property
    def seconds(self) -> float | None:
        """How long it took: from when it was shown if that is noted, or else its first move."""
        began = self.started if self.shown is None else self.shown
        if self.ended is None or began is None:
            return None
        return max(0, self.ended - began - self.time_left_out)

    @property
    def clock(self) -> tuple[float, float | None] | None:
        """From when its time counts, less the pauses, and when it stops unless there is a move."""
        began = self.started if self.shown is None else self.shown
        pauses_at = (
            self.played_at + LONGEST_PAUSE if self.played_at and self.shown is None else None
        )
        return None if began is None else (began + self.time_left_out, self.ended or pauses_at)

    @property
    def can_go_on(self) -> bool:
        """Whether it is unfinished, or ended in a resignation that may be taken back."""
        return not self.is_over or self.resignation is not None

    def _keep_time(self, now: float) -> None:
        last = self.shown if self.played_at is None else self.played_at
        pause = 0 if last is None else now - last
        if pause < 0:
            self.time_left_out += pause
        elif pause > LONGEST_PAUSE and self.shown is None:
            self.time_left_out += pause - LONGEST_PAUSE
        self.played_at = now

    def view(self) -> View:
        """What the player sees. It is built again only after the game or its clock has changed."""
        game, seconds, view = self.__dict__.get("_viewed", (None, None, None))
        if game is not self.game or seconds != self.seconds:
            view = self.game.view(self.seconds)
            self.__dict__["_viewed"] = self.game, self.seconds, view
        return cast(View, view)

    @property
    def depth(self) -> int:
        """How many actions have been played and not undone."""
        return self.game.line.count(" ") + 1 if self.game.line else 0

    def par_with(self, known: int) -> int:
        """Par, given the length of another win or 0: their own win, if that is shorter."""
        return min(known or self.depth, self.depth) if self.game.won else known

    def note_step(self, depth_before: int) -> None:
        """Note whether a move, which was not a redo, was a carry of several actions."""
        self.carries = [(start, end) for start, end in self.carries if end <= depth_before]
        if self.depth > depth_before + 1:
            self.carries.append((depth_before, self.depth))

    def undo_length(self) -> int:
        depth = self.depth
        return next((end - start for start, end in self.carries if end == depth), 1)

    def redo_length(self) -> int:
        depth = self.depth
        return next((end - start for start, end in self.carries if start == depth), 1)

    @property
    def unnamed(self) -> set[int]:
        """The places that are both hidden and unknown."""
        if not self.unknown:
            return set()
        hidden = hidden_places(self.game.opening, self.game.position)
        return hidden.intersection(self.unknown).difference(self.named)

    def stop_waiting(self) -> None:
        self.waiting, self.named = "", []

    def planned(self) -> Line:
        return read_line(self.plan)

    def set_plan(self, plan: Line) -> None:
        self.plan = write_line(plan)
