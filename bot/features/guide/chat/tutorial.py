"""/tutorial: a tiny table, played by the real rules. The step is in the button, not the store."""

from functools import reduce

from bot.chat.boards import board_picture
from bot.chat.buttons import Style
from bot.chat.context import Context
from bot.chat.replies import Placement, Reply
from bot.wording.languages import N_, _
from bot.wording.names import action_label
from engine.cards import Suit, unpack_pile
from engine.game import Game
from engine.moves import DEAL, Action, Move
from engine.position import Position
from engine.variants import Variant

_TABLE = Position(
    Variant("tutorial", "Tutorial", decks=1, face_down=(1, 0, 1)),
    suits=1,
    face_down=tuple(map(unpack_pile, ("JS", "", "3S"))),
    face_up=tuple(map(unpack_pile, ("5S", "TS9S8S7S6S", "KSQS"))),
    stock=unpack_pile("4SAS2S"),
    removed=(Suit.SPADES,) * 3,
)
LESSONS: tuple[tuple[Action, str], ...] = (
    (Move(0, 1, 1), N_("A card goes on any card one rank higher. Put the 5 on the 6.")),
    (
        Move(1, 0, 6),
        N_(
            "The card underneath turned over. Cards of one suit in order are a run, and move "
            "together. Put the run on the Jack."
        ),
    ),
    (Move(2, 1, 2), N_("An empty column takes any card or run. It is the only place for a King.")),
    (DEAL, N_("Nothing fits now, so deal: one card lands on every column. None may be empty.")),
    (Move(1, 2, 1), N_("A deal can bury a run. Move the Ace out of the way.")),
    (Move(2, 0, 3), N_("Join the runs. With more suits, only a run of one suit moves together.")),
    (Move(0, 1, 11), N_("A run from King to Ace leaves the table. Complete it!")),
)


async def tutorial_command(context: Context) -> Reply:
    done = min(int(context.text), len(LESSONS)) if context.text.isdecimal() else 0
    context.note_ignored("" if context.text.isdecimal() else context.text)
    actions = [action for action, _text in LESSONS]
    view = reduce(Game.play, actions[:done], Game.from_table(_TABLE)).view()
    if view.won:
        text = _("That is all there is to it: clear every run to win.")
        hint = None
        buttons = [context.button(_("Play"), "new", style=Style.PRIMARY)]
    else:
        hint, lesson = LESSONS[done]
        text = f"{done + 1}/{len(LESSONS)} · {_(lesson)}"
        label = action_label(view, hint)
        buttons = [
            context.button(label, "tutorial", str(done + 1), style=Style.PRIMARY),
            context.button(_("Skip and play"), "new"),
        ]
    placement = Placement.IN_PLACE if done else Placement.NEW
    return Reply(text, board_picture(context, view, hint), (tuple(buttons),), placement=placement)
