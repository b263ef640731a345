"""Playing moves or asking for a hint, and the board that answers. Several commands share this."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.boards import board_reply
from bot.chat.context import Context
from bot.chat.keyboards import fill_button
from bot.chat.replies import Placement, Reply
from bot.core.actions import Action, Hint, LookForFinish, MakeMoves, Redo, Step, Undo
from bot.core.outcomes import Hinted, Moved, Outcome, Played
from bot.core.refusals import RefusedError
from bot.core.snapshots import Permit
from bot.wording.languages import _
from bot.wording.moves import hint_text, played_text
from bot.wording.scores import simple_hint_text
from engine.errors import GapsError
from engine.moves import DEAL
from engine.notation import Instruction, Word

_STEPS: dict[Word, Step] = {Word.DEAL: DEAL, Word.UNDO: Undo(), Word.REDO: Redo()}


def steps_of(chain: Sequence[Instruction | Step]) -> list[Step]:
    """The steps of a typed chain, less any hint."""
    return [
        _STEPS[typed] if isinstance(typed, Word) else typed
        for typed in chain
        if typed is not Word.HINT
    ]


async def play_typed(context: Context, chain: Sequence[Instruction | Step]) -> Reply:
    """Play a typed chain. A hint that it asks for comes after all its moves."""
    wants_hint = Word.HINT in chain
    if wants_hint:
        await context.require_game(Permit.HINT)
    steps = steps_of(chain)
    if wants_hint and not steps:
        return await ask_for_hint(context)
    return await play_and_show(context, MakeMoves(steps), then_hint=wants_hint)


async def play_and_show(
    context: Context, action: Action[Played], *, then_hint: bool = False
) -> Reply:
    """Answer with one board, however many moves were played."""
    try:
        played = await context.act(action)
    except RefusedError as refused:
        refusal = refused.refusal
        if context.request.tap and refusal.game and isinstance(refusal.error, GapsError):
            # A toast cannot carry the button that would help.
            fill, text = fill_button(context, refusal.game), context.wording.refusal(refusal)
            board = board_reply(context, refusal.game, text, offer=fill)
            return replace(board, notice=text)  # The board may look no different.
        raise
    news = played_text(played)
    if then_hint and not played.stopped_by and not (played.game.is_over or played.game.question):
        return await ask_for_hint(context, news)
    await check_for_finish(context)
    was_stopped_by_gaps = isinstance(played.stopped_by, GapsError)
    last_step = played.steps[-1] if played.steps else None
    return board_reply(
        context,
        played.game,
        news,
        offer=fill_button(context, played.game) if was_stopped_by_gaps else None,
        undo=last_step.cost if isinstance(last_step, Moved) else 1,
        skippable=not played.stopped_by,
    )


async def ask_for_hint(
    context: Context, news: str = "", placement: Placement = Placement.IN_PLACE
) -> Reply:
    return await context.act_slowly(Hint(), partial(_show_hint, news, placement))


async def check_for_finish(context: Context) -> None:
    """Look for a win after the move has been shown, and then add the Finish button."""
    await context.act_slowly(LookForFinish(), _offer_finish)


async def _show_hint(news: str, placement: Placement, context: Context, hinted: Hinted) -> Reply:
    plan, context.chance = hinted.plan, hinted.chance
    label = _("Play the plan ({count})").format(count=len(plan))
    board = board_reply(
        context,
        hinted.game,
        " ".join(filter(None, (news, hint_text(hinted), simple_hint_text(hinted)))),
        hint=plan[0] if plan else None,
        offer=context.game_button(hinted.game, label, "hint", "play") if len(plan) > 1 else None,
    )
    if context.request.tap and not plan:
        return replace(board, notice=_("I see nothing useful left."))
    return replace(board, placement=placement)


async def _offer_finish(context: Context, finishable: Outcome | None) -> Reply:
    if finishable is None:
        return Reply()
    offer = _("Every card is showing and it can be won. /finish plays it out.")
    if finishable.game.finish_would_cost:
        offer += " " + _("That counts as a hint, so this game will set no record.")
    news = offer if finishable.game.is_finishable else ""
    return replace(board_reply(context, finishable.game, news), placement=Placement.AMEND)
