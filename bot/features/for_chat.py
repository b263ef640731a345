"""Every feature's part of the chat. Their buttons appear in this order."""

from bot.features.account import chat as account
from bot.features.analysis import chat as analysis
from bot.features.casual import chat as casual
from bot.features.dailies import chat as dailies
from bot.features.duels import chat as duels
from bot.features.guide import chat as guide
from bot.features.history import chat as history
from bot.features.leaderboards import chat as leaderboards
from bot.features.playing import chat as playing
from bot.features.positions import chat as positions
from bot.features.puzzles import chat as puzzles
from bot.features.ranked import chat as ranked
from bot.features.reminders import chat as reminders
from bot.features.setup import chat as setup
from bot.features.together import chat as together
from bot.features.tournaments import chat as tournaments
from bot.features.watching import chat as watching

CHAT_FEATURES = (
    playing.CHAT,
    casual.CHAT,
    analysis.CHAT,
    positions.CHAT,
    dailies.CHAT,
    puzzles.CHAT,
    duels.CHAT,
    tournaments.CHAT,
    ranked.CHAT,
    leaderboards.CHAT,
    reminders.CHAT,
    history.CHAT,
    together.CHAT,
    watching.CHAT,
    setup.CHAT,
    account.CHAT,
    guide.CHAT,
)
