"""What the features register is complete, and the core can take another."""

import pkgutil
import re
from importlib import import_module

import pytest

import bot.features
import bot.play
from bot.chat.feature import ChatFeature
from bot.core.feature import Feature
from bot.core.service import GameService
from bot.features.for_chat import CHAT_FEATURES
from bot.features.for_page import PAGE_FEATURES
from bot.features.for_play import FEATURES
from bot.features.for_text import WORDING
from bot.play import Action, Kind, NewGame, Reason, Refusal, Resign, Side, SlowAction
from bot.support.merging import merged
from tests.support.acting import Actor
from tests.support.internals import everything_stored
from tests.support.recorded_chat import RecordedChat
from tests.support.tables import ROOT, nearly_won
from tests.support.workers import shared_workers

CHAT = merged(ChatFeature, CHAT_FEATURES)


def registered_as(layer, name):
    """What each feature's module of this layer offers under this name."""
    modules = [
        import_module(found.name)
        for found in pkgutil.walk_packages(bot.features.__path__, "bot.features.")
        if re.fullmatch(rf"bot\.features\.\w+\.{layer}", found.name)
    ]
    assert len(modules) > 5
    return [getattr(module, name) for module in modules]


def test_no_feature_is_left_out_of_a_list():
    assert all(feature in FEATURES for feature in registered_as("actions", "FEATURE"))
    assert all(chat in CHAT_FEATURES for chat in registered_as("chat", "CHAT"))
    for page in registered_as("page", "PAGE"):
        assert page.requests.items() <= PAGE_FEATURES.requests.items()


async def test_every_public_action_kind_and_link_has_its_code(play):
    features = play.services.features
    public = [getattr(bot.play, name) for name in bot.play.__all__]
    actions = {k for k in public if isinstance(k, type) and issubclass(k, Action | SlowAction)}
    assert actions - {Action, SlowAction} <= {*features.actions, *features.game_actions}
    assert (set(features.contest_rules), set(features.game_rules)) == (set(Kind), set(Side))
    assert features.links.keys() == CHAT.links.keys()


@pytest.mark.parametrize("reason", sorted(set(Reason) - {Reason.ILLEGAL}))
def test_every_reason_has_a_sentence(reason):
    assert WORDING.refusal(Refusal(reason))[-1] in ".?"


def test_no_two_commands_share_a_name_or_a_place():
    places = [command.place for command in CHAT.commands if command.place]
    names = [name for c in CHAT.commands for name in (c.name, c.other_name) if name]
    assert (len(set(names)), len(set(places))) == (len(names), len(places))


def test_two_features_cannot_register_one_action():
    with pytest.raises(ValueError, match="NewGame"):
        merged(Feature, [*FEATURES, Feature(actions={NewGame: print})])


async def test_a_subscriber_that_fails_takes_the_save_with_it(store, clock):
    async def fail(_tx, _game):
        raise RuntimeError

    play = GameService([*FEATURES, Feature(on_game_ended=(fail,))], store, clock, shared_workers())
    ann = Actor(play, "Ann")
    await ann.give(nearly_won())
    with pytest.raises(RuntimeError):
        await ann.act(Resign())
    assert not (await ann.look()).is_over
    await play.close()


async def test_the_feature_in_the_architecture_page_works(store, monkeypatch, no_errors_logged):
    page = (ROOT / "docs/architecture.md").read_text()
    module = {"__name__": "example"}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(re.sub(r"from bot\.features\.trophies.*", "", block), module)
    monkeypatch.setattr("bot.play.service.FEATURES", (*FEATURES, module["FEATURE"]))
    chat = RecordedChat(store)
    chat.router.services.features = merged(ChatFeature, [CHAT, module["CHAT"]])
    ann = chat.person()
    await ann.give(nearly_won())
    await ann.say("/move 2 1")
    assert (await ann.say("/trophies")).text == "🏆"
    assert "/trophies" in (await ann.say("/help you")).text
    await ann.say("/forget yes")
    assert "trophies" not in await everything_stored(store)
    await chat.close()
