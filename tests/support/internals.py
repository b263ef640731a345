"""The names from inside the bot that tests of its features need.

Those tests otherwise use `bot.play` and the public chat modules, so a module that moves is
repointed here alone.
"""

import itertools
import json
import pickle
from collections import defaultdict
from hashlib import sha256
from io import BytesIO
from types import SimpleNamespace

from bot.chat.router import listed_commands
from bot.cli.backup_file import write_backup
from bot.contests.lifecycle import KEPT_FOR as CONTEST_KEPT_FOR
from bot.core.limits import SEARCHES_PER_MINUTE
from bot.deals import supply
from bot.features.for_chat import CHAT_FEATURES
from bot.features.for_text import WORDING
from bot.features.guide.text import LESSONS
from bot.features.positions.chat import MAX_UPLOAD
from bot.features.puzzles.records import load_race
from bot.features.puzzles.records.collection import find_puzzle
from bot.play import Refusal
from bot.players.games import Best, SavedGame
from bot.players.keys import PLAYER, STATS, game_name, player_space
from bot.players.names import alias_of
from bot.players.player import Player
from bot.players.statistics import Stats, Streak, Tally
from bot.storage.base import StoreError, Write
from bot.storage.jobs import LEASE as JOB_LEASE
from bot.storage.records import DAMAGED, SetAside, Transaction, load, transact
from bot.support.languages import LANGUAGES
from bot.wording.names import action_command, action_label
from bot.workers import pool, searches
from bot.workers.pool import BusyError, WorkError, Workers

__all__ = [
    "COMMANDS",
    "CONTEST_KEPT_FOR",
    "JOB_LEASE",
    "LANGUAGES",
    "LESSONS",
    "MAX_UPLOAD",
    "SEARCHES_PER_MINUTE",
    "UNLISTED",
    "Best",
    "BusyError",
    "StoreError",
    "Streak",
    "Tally",
    "WorkError",
    "action_command",
    "action_label",
    "alias_of",
    "listed_commands",
    "player_space",
    "searches",
]

COMMANDS = listed_commands(has_table=False)
UNLISTED = {c.name: c for chat in CHAT_FEATURES for c in chat.commands if c.name not in COMMANDS}


def sentence_for(reason, limit=0):
    """How the bot words a refusal, so that a test need not quote it."""
    return WORDING.refusal(Refusal(reason, limit=limit))


# Stored records.


async def saved_game(store, key):
    """The active game of the player with this key, hidden cards and all."""
    player = await load(store, player_space(key), PLAYER, Player)
    return player and await saved_game_by_id(store, key, player.active_game)


async def saved_game_by_id(store, key, game_id):
    return await load(store, player_space(key), game_name(game_id), SavedGame)


async def give_game(store, key, game):
    """Make this the player's casual game, as if it had been dealt to them. Returns its id."""

    async def write(records):
        saved = SavedGame.begin(game)
        records.put(game_name(saved.id), saved)
        player = await records.get(PLAYER, Player) or Player()
        player.casual, player.active = saved.id, ""
        records.put(PLAYER, player)
        return saved.id

    return await transact(store, player_space(key), write)


async def give_streak(store, key, game="spider 1"):
    """Give them a streak of one win, which they would lose by putting a game aside."""
    records = Transaction(store, player_space(key))
    records.put(STATS, Stats(tallies={game: Tally(played=1, won=1, streak=1, best_streak=1)}))
    await records.commit()


def puzzle_in(saved):
    return find_puzzle(saved.puzzle.puzzle)


async def puzzle_racers(play, race_id):
    return [runner.name for runner in (await load_race(play.services, race_id)).runners.values()]


class GameRecord:
    """The bytes in which one game is stored."""

    def __init__(self, store, key, game_id):
        self.store, self.space, self.name = store, player_space(key), game_name(game_id)

    async def read(self):
        (stored,) = await self.store.read(self.space, [self.name])
        return stored

    async def write(self, data):
        await self.store.commit(self.space, {}, [Write(self.name, data)])

    async def change(self, change):
        fields = json.loads((await self.read()).data)
        change(fields)
        await self.write(json.dumps(fields).encode())

    async def set_aside(self):
        """The bytes of each of this player's records that was found damaged."""
        places = await self.store.members(self.space, DAMAGED)
        return [(await load(self.store, self.space, name, SetAside)).data for name, _ in places]


async def everything_stored(store):
    """A line of JSON for each space."""
    await write_backup(store, file := BytesIO())
    return file.getvalue().decode()


# Workers and the supply of deals.


class RememberingWorkers(Workers):
    """Real worker processes, which are spared a search that an earlier test has asked for."""

    def __init__(self):
        super().__init__(niceness=0)
        self._found = {}

    async def run(self, task, *urgency):
        if getattr(task, "func", None) is searches.solve:  # Its short time limit may cut it off.
            return await super().run(task, *urgency)
        key = pickle.dumps(task)
        if key not in self._found:
            self._found[key] = pickle.dumps(await super().run(task, *urgency))
        return pickle.loads(self._found[key])


def is_proving_a_deal(task):
    return task.func is searches.prove


def shipped_deals(variant, suits):
    return supply.starters()[f"{variant.key} {suits}"]


def keep_deals_ready(monkeypatch, count):
    monkeypatch.setattr(supply, "FULL", count)


def is_stocking_deals(play):
    return bool(play.services.deals.tasks)


def shorten_ranked_deals_less(monkeypatch):
    monkeypatch.setattr(supply, "_RANKED_BEAM", 4)


def deal_the_same_seeds(monkeypatch):
    """Each new seed differs from the last, but every test gets the same ones."""
    counters = defaultdict(itertools.count)

    def token_hex(size):
        return sha256(f"{size} {next(counters[size])}".encode()).hexdigest()[: 2 * size]

    monkeypatch.setattr(supply, "secrets", SimpleNamespace(token_hex=token_hex))


def deal_only(monkeypatch, ranked_seed):
    monkeypatch.setattr(supply, "secret_seed", lambda: ranked_seed)


def deal_at_random_only(monkeypatch, seed):
    monkeypatch.setattr("bot.features.casual.actions.casual_seed", lambda: seed)


def ask_nothing_for_a_podium(monkeypatch):
    monkeypatch.setattr("bot.contests.entries._PODIUM_MIN_CARDS_TURNED", 0)


def wait_for_workers(monkeypatch, seconds):
    for urgency in pool.Urgency:
        monkeypatch.setitem(pool._PATIENCE, urgency, seconds)


# Other limits, and failures.


def limit_daily_starts(monkeypatch, count):
    monkeypatch.setattr("bot.features.tournaments.actions.starting.MAX_STARTS", count)


def show_progress_at_once(monkeypatch):
    monkeypatch.setattr("bot.chat.progress._SECONDS_BETWEEN", 0.01)


def lose_reports_to_the_standings(monkeypatch):
    """As if the process died each time between saving a move and reporting it."""

    async def die(*_):
        raise StoreError("died")

    monkeypatch.setattr("bot.core.runner.report_result", die)
