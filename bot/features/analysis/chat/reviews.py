"""/review: luck and choices in a finished game, and playing on from a choice that cost."""

from dataclasses import replace

from bot.chat.buttons import Style, rows
from bot.chat.command import YES
from bot.chat.context import Context
from bot.chat.playing import ask_for_hint
from bot.chat.progress import Progress
from bot.chat.replies import Picture, Placement, Reply, theme_of
from bot.core.refusals import Reason, RefusedError
from bot.features.analysis.actions import REVIEW_BOARD
from bot.features.analysis.actions.reviews import PlayOn, Review, Reviewed
from bot.features.analysis.text import play_on_label, progress_text, review_summary, review_text
from bot.players.live_boards import LiveGame
from bot.wording.languages import _, present_language, speaking
from renderers.curve import Legend, render_curve

PLAY_ON = "from"


async def review_command(context: Context) -> Reply:
    language = present_language()

    def draw(share: float) -> Reply:
        with speaking(language):
            return Reply(
                progress_text(share), quiet=True, role=LiveGame(REVIEW_BOARD, is_skippable=True)
            )

    progress = Progress(draw)
    return await context.act_slowly(Review(progress.note), _show_review, progress)


async def play_on_command(context: Context) -> Reply:
    """Answer a review's button, whose words are a game's id and a number of moves."""
    game_id, moves, confirmation, *_rest = [*context.text.split(), "", "", ""]
    if not moves.isdecimal():
        raise RefusedError(Reason.NO_LINE)
    try:
        started = await context.act(PlayOn(game_id, int(moves), drop=confirmation == YES))
    except RefusedError as refused:
        if refused.refusal.reason is not Reason.WOULD_DROP_GAME:
            raise
        answers = (
            context.button(_("Play on"), PLAY_ON, f"{game_id} {moves} {YES}", style=Style.DANGER),
            context.button(_("Keep playing"), "games", context.player.casual),
        )
        return Reply(context.wording.refusal(refused.refusal), buttons=(answers,))
    await context.activate(started.game.id)
    return await ask_for_hint(context, placement=Placement.NEW)


async def _show_review(context: Context, reviewed: Reviewed) -> Reply:
    legend = Legend(_("Chance to win, move by move"), _("Luck"), _("Your choices"), _("Deals"))
    png = render_curve(reviewed.review, legend, theme_of(context.player.look))
    buttons = [
        context.button(play_on_label(mistake), PLAY_ON, f"{reviewed.game.id} {mistake.after_moves}")
        for mistake in reviewed.review.mistakes
    ]
    reply = Reply(review_text(reviewed), Picture(png, review_summary(reviewed)), rows(buttons, 1))
    if context.player.text_board or not reviewed.review.points:
        reply = reply.in_words()
    return replace(reply, role=LiveGame(REVIEW_BOARD, is_over=True))
