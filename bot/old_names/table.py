"""Where each name of a release is now.

For each old module: the new module, or several with the names that went to each. ``Old=New`` is a
name that changed, and ``*`` stands for all the rest. Old modules that still exist list only the
names that left them.
"""

_CONTEXT = "bot.old_names.context"
_JOBS = "bot.old_names.jobs"
_COMMANDS = "bot.old_names.commands"
_OTHERS = "bot.old_names.others"

MOVED: dict[str, str | dict[str, str]] = {
    "bot.backups": {
        "bot.cli.backup": "backup",
        "bot.cli.restore": "restore",
        "bot.cli.backup_file": "*",
    },
    "bot.commands": "bot.chat.commands",
    "bot.commands.access": {_COMMANDS: "this_group speak_my_language is_admin require_admin"},
    "bot.commands.analysis": {
        "bot.chat.commands.review": "review",
        "bot.chat.commands.analysis": "*",
    },
    "bot.commands.boards": {_COMMANDS: "show picture_of", "bot.chat.boards": "*"},
    "bot.commands.context": {
        _CONTEXT: "Context=OldContext Pending",
        "bot.chat.command": "Command Option Suggestions",
        "bot.chat.refusals": "DeclinedError",
    },
    "bot.commands.daily": "bot.chat.commands.daily",
    "bot.commands.finishing": {_COMMANDS: "offer_finish", "bot.chat.commands.finish": "*"},
    "bot.commands.forgetting": "bot.chat.commands.forget",
    "bot.commands.guide": "bot.chat.commands.guide",
    "bot.commands.hinting": {_COMMANDS: "show_hint"},
    "bot.commands.joining": {
        _COMMANDS: "take_part",
        "bot.play.joining": "MAX_OPEN_CONTESTS",
        "bot.chat.commands.join": "*",
    },
    "bot.commands.keyboards": {
        _COMMANDS: "action_button controls move_rows picker",
        "bot.chat.buttons": "MAX_ROWS PER_ROW rows",
        "bot.chat.keyboards": "*",
    },
    "bot.commands.lifecycle": {
        _COMMANDS: "start_game",
        "bot.chat.starting": "YES RANDOM",
        "bot.chat.commands.casual_game": "*",
    },
    "bot.commands.looking": "bot.chat.commands.board",
    "bot.commands.moderation": {
        "bot.play.linking": "MAX_GROUPS",
        "bot.chat.commands.moderation": "*",
    },
    "bot.commands.options": "bot.chat.game_words",
    "bot.commands.play": {
        _COMMANDS: "play_chain Order",
        "bot.chat.commands.hints": "hint",
        "bot.chat.commands.moves": "*",
    },
    "bot.commands.preferences": "bot.chat.commands.settings",
    "bot.commands.replaying": "bot.chat.commands.replay",
    "bot.commands.results": {
        "bot.chat.commands.leaderboard": "leaderboard",
        "bot.chat.commands.results": "*",
    },
    "bot.commands.sharing": {
        _COMMANDS: "challenge_button words_of",
        "bot.chat.challenges": "DEAL_PAYLOAD",
        "bot.chat.commands.challenge": "*",
    },
    "bot.commands.suggesting": "bot.chat.commands.suggestions",
    "bot.commands.table": "bot.chat.commands.menu",
    "bot.commands.tournament": {
        _COMMANDS: "present managed busy",
        "bot.play.tournaments": "MAX_STARTS",
        "bot.chat.commands.tournament": "*",
    },
    "bot.commands.tutorial": "bot.chat.commands.tutorial",
    "bot.contests.entries": {
        "bot.contests.standings": "Row page all_rows entrant_keys entrants row_of"
    },
    "bot.contests.handlers": {_JOBS: "Answer handlers"},
    "bot.contests.opening": {
        "bot.contests.dailies": "DAILY_GRACE todays_daily open_daily",
    },
    "bot.contests.posts": {
        "bot.contests.dailies": "post_daily next_post",
        "bot.chat.standings": "PAGE standings join_button",
        "bot.chat.links": "JOIN_PAYLOAD",
        "bot.chat.posts": "*",
    },
    "bot.contests.records": {
        "bot.contests.entries": "TABLE=STANDINGS entry_name Result Entry",
        "bot.contests.contest": "*",
    },
    "bot.contests.words": "bot.wording.contests",
    "bot.dispatch": "bot.chat.dispatch",
    "bot.doctor": "bot.cli.doctor",
    "bot.health": "bot.server.health",
    "bot.hosts": {"bot.chat.messenger": "Host=Messenger HostError=MessengerError *"},
    "bot.i18n": "bot.wording.languages",
    "bot.jobs": {"bot.storage.jobs": "Job=JobRecord *"},
    "bot.limits": "bot.play.limits",
    "bot.liveboards": {"bot.players.keys": "CASUAL board_name", "bot.chat.live_boards": "*"},
    "bot.logs": "bot.server.logs",
    "bot.messages": {
        "bot.chat.buttons": "MAX_BUTTON_DATA Style Button Keyboard",
        "bot.chat.requests": "MAX_TEXT Request",
        "bot.players.identity": "User Chat",
        "bot.players.player": "Look",
        "bot.wording.quoting": "plain",
        "bot.chat.replies": "*",
    },
    "bot.metrics": "bot.support.metrics",
    "bot.platforms.discord.host": {
        "bot.platforms.discord.messenger": "DiscordHost=DiscordMessenger"
    },
    "bot.platforms.telegram.host": {
        "bot.platforms.telegram.messenger": "TelegramHost=TelegramMessenger"
    },
    "bot.players": {
        "bot.players.games": "Tallied SavedGame",
        "bot.players.keys": "PLAYER ENTERED player_space game_name",
        "bot.players.player": "FORGOTTEN_FOR Player",
    },
    "bot.replays": {_COMMANDS: "replay_task", "bot.chat.replays": "*"},
    "bot.router": {"bot.play.seating": "report", "bot.chat.router": "*"},
    "bot.serve": {"bot.cli.chat": "chat", "bot.cli.run": "run", "bot.server.process": "*"},
    "bot.services": {_JOBS: "Services=OldServices"},
    "bot.settings": {
        "bot.support.addresses": "Address",
        "bot.support.errors": "StartError",
        "bot.support.variables": "DEFAULT_HEALTH TELEGRAM_API",
        "bot.support.settings": "*",
    },
    "bot.solving": {"bot.cli.autoplay": "autoplay follow_hints", "bot.cli.solve": "solve"},
    "bot.stats": {"bot.players.keys": "STATS", "bot.players.statistics": "*"},
    "bot.stock": {"bot.deals.supply": "Stock=DealSupply *"},
    "bot.supervisor": "bot.server.supervisor",
    "bot.tasks": "bot.support.background",
    "bot.tools": {
        "bot.cli.deal": "deal",
        "bot.cli.render": "render",
        "bot.cli.replay": "replay",
        "bot.support.errors": "InputError",
        "bot.cli.table_files": "*",
    },
    "bot.turns": {"bot.support.locks": "Turns=KeyedLocks"},
    "bot.web": "bot.support.http",
    "bot.wording.scores": {_OTHERS: "score_lines"},
    "bot.workers.tasks": {_OTHERS: "animate", "bot.workers.searches": "*"},
}
