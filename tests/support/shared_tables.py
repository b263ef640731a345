"""A group's shared game, as it is stored."""

from bot.contests.groups import group_of
from bot.play import Chat
from bot.players.games import SavedGame
from bot.players.keys import PLAYER, game_name, group_space
from bot.players.player import Player
from bot.storage.records import change_record, load
from engine.moves import Move
from tests.support.tables import won_game


def chat_of(group):
    if isinstance(group, dict):
        return Chat("telegram", str(group["id"]), is_group=True)
    return group if isinstance(group, Chat) else Chat("discord", str(group[0].id), is_group=True)


async def shared_game(store, group):
    space = group_space((await group_of(store, chat_of(group))).key)
    owner = await load(store, space, PLAYER, Player)
    return owner and await load(store, space, game_name(owner.active_game), SavedGame)


async def swap_cards(store, group, game=None):
    """Give a shared game with no move other cards: by default, those that `won_game` wins."""
    space = group_space((await group_of(store, chat_of(group))).key)
    table = SavedGame.begin(game or won_game().restart()).table
    name = game_name((await shared_game(store, group)).id)

    def swap(saved):
        saved.table, saved.proof = table, ""

    await change_record(store, space, name, SavedGame, swap)


def words_for(action):
    """None is an undo."""
    if isinstance(action, Move):
        return f"{action.source + 1} {action.target + 1} x{action.count}"
    return "deal" if action else "undo"


def tap_data(saved, action):
    """The data of the button for this action, under a picture of the game as it was saved."""
    return f"1|together|{words_for(action)} @{saved.id}.{saved.revision}||"


async def start_together(world, starter, group, words="", game=None):
    """Returns the group's board."""
    await starter.say(f"/together {words}".strip(), group)
    await swap_cards(world.store, group, game)
    return await board_in(world, group)


async def board_in(world, group):
    """The group's shared board, once it has had time to be drawn."""
    await world.advance(6)
    return [post for post in await world.posts(group) if post.text.startswith("👥")][-1]
