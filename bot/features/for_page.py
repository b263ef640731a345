"""Every feature's part of the page."""

from bot.core.service import GameService
from bot.features.account import page as account
from bot.features.analysis import page as analysis
from bot.features.casual import page as casual
from bot.features.casual.actions import NewGame
from bot.features.dailies import page as dailies
from bot.features.duels import page as duels
from bot.features.for_text import WORDING
from bot.features.guide import page as guide
from bot.features.history import page as history
from bot.features.leaderboards import page as leaderboards
from bot.features.playing import page as playing
from bot.features.positions import page as positions
from bot.features.puzzles import page as puzzles
from bot.features.ranked import page as ranked
from bot.features.together import page as together
from bot.features.tournaments import page as tournaments
from bot.features.watching import page as watching
from bot.page.feature import PageFeature
from bot.page.services import Chats, PageServices
from bot.support.merging import merged

PAGE_FEATURES = merged(
    PageFeature,
    (
        playing.PAGE,
        casual.PAGE,
        analysis.PAGE,
        positions.PAGE,
        dailies.PAGE,
        puzzles.PAGE,
        duels.PAGE,
        ranked.PAGE,
        tournaments.PAGE,
        leaderboards.PAGE,
        history.PAGE,
        together.PAGE,
        watching.PAGE,
        account.PAGE,
        guide.PAGE,
    ),
)


def page_services(play: GameService, chats: Chats) -> PageServices:
    return PageServices(play, WORDING, PAGE_FEATURES, NewGame(), chats)
