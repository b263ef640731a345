"""Every feature's shared words."""

from bot.features.dailies import text as dailies
from bot.features.duels import text as duels
from bot.features.history import text as history
from bot.features.positions import text as positions
from bot.features.puzzles import text as puzzles
from bot.features.ranked import text as ranked
from bot.features.together import text as together
from bot.features.tournaments import text as tournaments
from bot.features.watching import text as watching
from bot.wording.catalogue import Wording

WORDING = Wording(
    (
        positions.TEXT,
        dailies.TEXT,
        puzzles.TEXT,
        duels.TEXT,
        tournaments.TEXT,
        ranked.TEXT,
        history.TEXT,
        together.TEXT,
        watching.TEXT,
    )
)
