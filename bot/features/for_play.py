"""Every feature's rules. Subscribers are told in this order."""

from bot.features.account import actions as account
from bot.features.analysis import actions as analysis
from bot.features.casual import actions as casual
from bot.features.dailies import actions as dailies
from bot.features.duels import actions as duels
from bot.features.history import actions as history
from bot.features.leaderboards import actions as leaderboards
from bot.features.positions import actions as positions
from bot.features.puzzles import actions as puzzles
from bot.features.ranked import actions as ranked
from bot.features.reminders import actions as reminders
from bot.features.setup import actions as setup
from bot.features.together import actions as together
from bot.features.tournaments import actions as tournaments
from bot.features.watching import actions as watching

FEATURES = (
    casual.FEATURE,
    analysis.FEATURE,
    positions.FEATURE,
    dailies.FEATURE,
    puzzles.FEATURE,
    duels.FEATURE,
    tournaments.FEATURE,
    ranked.FEATURE,
    leaderboards.FEATURE,
    reminders.FEATURE,
    history.FEATURE,
    together.FEATURE,
    watching.FEATURE,
    setup.FEATURE,
    account.FEATURE,
)
