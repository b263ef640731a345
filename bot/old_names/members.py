"""Importing this gives today's classes the members that they had in earlier releases."""

from typing import Any

from bot.chat.context import Context
from bot.chat.replies import LiveGame, Placement, Reply, Tracked, theme_of
from bot.chat.services import ChatServices
from bot.old_names.context import OldMembers
from bot.play import Limits
from bot.players.player import Look
from bot.wording.reasons import refusal_text

_UNSET: Any = object()
_init_reply = Reply.__init__


def _init_old_reply(
    self: Reply,
    text: str = "",
    picture: Any = _UNSET,
    buttons: Any = (),
    file: Any = _UNSET,
    notice: str = "",
    in_place: bool = _UNSET,
    skippable: bool = _UNSET,
    redraw: bool = _UNSET,
    private: bool = False,
    on_sent: Any = _UNSET,
    later: Any = None,
    amends: bool = _UNSET,
    game: str = _UNSET,
    final: bool = _UNSET,
    **today: Any,
) -> None:
    """Takes the old fields and today's together, as `dataclasses.replace` gives them."""
    _init_reply(self, text, buttons=buttons, notice=notice, private=private, later=later, **today)
    given = {
        "picture": picture,
        "file": file,
        "in_place": in_place,
        "skippable": skippable,
        "redraw": redraw,
        "on_sent": on_sent,
        "amends": amends,
        "game": game,
        "final": final,
    }
    if all(value is _UNSET for value in given.values()):
        return
    old = {name: getattr(self, name) if value is _UNSET else value for name, value in given.items()}
    object.__setattr__(self, "attachment", old["picture"] or old["file"])
    object.__setattr__(self, "placement", _placement(old))
    object.__setattr__(self, "role", _role(old))


def _placement(old: dict[str, Any]) -> Placement:
    if old["amends"]:
        return Placement.AMEND
    if old["redraw"]:
        return Placement.REDRAW
    if old["in_place"]:
        return Placement.IN_PLACE
    return Placement.OPTIONAL if old["skippable"] and not old["game"] else Placement.NEW


def _role(old: dict[str, Any]) -> LiveGame | Tracked | None:
    if old["game"]:
        return LiveGame(old["game"], is_skippable=old["skippable"], is_over=old["final"])
    return Tracked(old["on_sent"]) if old["on_sent"] else None


def _is_skippable(reply: Reply) -> bool:
    game = reply.live_game
    return game.is_skippable if game else reply.placement is Placement.OPTIONAL


def _admit(self: Limits, key: str) -> Reply | None:
    refusal = self.count_request(key)
    if refusal is None:
        return None
    placement = Placement.OPTIONAL if refusal.was_told else Placement.NEW
    return Reply(notice=refusal_text(refusal), placement=placement)


def _renamed(name: str) -> property:
    return property(lambda self: getattr(self, name), lambda self, new: setattr(self, name, new))


_MEMBERS: dict[type, dict[str, Any]] = {
    Reply: {
        "__init__": _init_old_reply,
        "in_place": property(lambda reply: reply.placement.is_in_place),
        "skippable": property(_is_skippable),
        "redraw": property(lambda reply: reply.placement is Placement.REDRAW),
        "amends": property(lambda reply: reply.placement is Placement.AMEND),
        "on_sent": property(lambda reply: getattr(reply.role, "on_sent", None)),
        "game": property(lambda reply: reply.live_game.name if reply.live_game else ""),
        "final": property(lambda reply: bool(reply.live_game and reply.live_game.is_over)),
    },
    Look: {"theme": property(theme_of)},
    Limits: {"admit": _admit},
    ChatServices: {"stock": _renamed("deals"), "hosts": _renamed("messengers")},
    Context: {name: member for name, member in vars(OldMembers).items() if name[0] != "_"},
}

for _class, _members in _MEMBERS.items():
    for _name, _member in _members.items():
        setattr(_class, _name, _member)
