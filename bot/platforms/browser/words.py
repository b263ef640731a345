"""Everything that the page says, from the same catalogues as the chat."""

from functools import cache

from bot.platforms.browser.frames import RefusalJson, ThemeName, WordsJson
from bot.play import Reason, Refusal
from bot.wording.languages import LANGUAGES, N_, _, speaking
from bot.wording.names import grade_name, moves_name, spoken_card, suits_name
from bot.wording.reasons import refusal_text
from bot.wording.refusals import cause
from engine.cards import Suit, card_code, whole_run
from engine.coaching import Grade
from engine.errors import GapsError
from engine.scoring import Scoring
from engine.variants import SUIT_COUNTS, VARIANTS

_PHRASES = {
    "accept": N_("Accept"),
    "backToGame": N_("Back to my game"),
    "cancel": N_("Keep playing"),
    "cardHasMoved": N_("That card had already moved."),
    "chanceBar": N_("Show the chance to win with every board"),
    "challenge": N_("Challenge a friend"),
    "check": N_("Can this still be won?"),
    "checkWarning": N_("The solver sees the hidden cards, so this game will then set no record."),
    "choices": N_("Your choices"),
    "close": N_("Close"),
    "collect": N_("Collect {column}"),
    "columnEmpty": N_("Column {column} is empty"),
    "columnHolds": N_("Column {column}: {cards}"),
    "connecting": N_("Connecting…"),
    "copied": N_("Copied. Paste it to a friend."),
    "copy": N_("Copy"),
    "daily": N_("Today's daily"),
    "dailyWarning": N_("One deal for everyone, and one attempt."),
    "deal": N_("Deal"),
    "dealNumber": N_("This deal: {seed}"),
    "deals": N_("Deals"),
    "dealsLeft": N_("Deals left"),
    "dealTakenBack": N_("The deal was taken back."),
    "dealt": N_("Dealt: {cards}."),
    "deck": N_("The colours of the suits"),
    "doesNotCount": N_("Sets no record"),
    "duel": N_("Duel on a fresh deal"),
    "faceDown": N_("{count} down"),
    "fillAndDeal": N_("Fill the gaps and deal"),
    "finish": N_("Finish"),
    "firstMove": N_("Drag a card onto one that is one higher, or just tap it."),
    "fourColours": N_("Four colours"),
    "friends": N_("Play a friend"),
    "games": N_("Your games"),
    "giveUp": N_("Give up"),
    "goBack": N_("Go back"),
    "grade": N_("How hard a deal"),
    "help": N_("How to play"),
    "helpRules": N_(
        "Build runs of one suit from King down to Ace, and clear them all to win. A card goes on "
        "any card one rank higher, and anything goes into an empty column. When nothing fits, deal."
    ),
    "hint": N_("Hint"),
    "keyArrows": N_("Choose a column and a card"),
    "keyCollect": N_("Remove a completed run (Sun scoring)"),
    "keyColumns": N_("From this column, then to that one"),
    "keyEnter": N_("Pick up or put down; twice for the best place"),
    "keys": N_("Keyboard"),
    "language": N_("Language"),
    "luck": N_("Luck"),
    "machineTranslated": N_("Languages other than English are machine translations."),
    "menu": N_("Menu"),
    "moved": N_("{card} from column {source} to column {target}."),
    "moves": N_("Moves"),
    "nameRow": N_("Or type them all, from left to right"),
    "needsLink": N_("Open the table with /play in the chat, or with its own link."),
    "newGame": N_("New game"),
    "next": N_("Next"),
    "nextPuzzle": N_("Next puzzle"),
    "no": N_("No"),
    "noGamesYet": N_("Your statistics begin with your first move."),
    "offline": N_("Offline. Your moves are kept, and I am reconnecting…"),
    "pasteChallenge": N_("A challenge that a friend passed on"),
    "pastDays": N_("Past days"),
    "pastDaysNote": N_("Past dailies. Playing one now changes no rating or streak."),
    "playThisDeal": N_("Play this deal"),
    "pickedUp": N_("Picked up {card}."),
    "playAgain": N_("Play again"),
    "position": N_("A game from elsewhere"),
    "positionFile": N_("A table file, or a position as text"),
    "positionHelp": N_("A line for each column, or a grid"),
    "positionTooLong": N_("That is too long for the page. Send it to me in the chat."),
    "previous": N_("Previous"),
    "puzzle": N_("Puzzle"),
    "recent": N_("Recent games: runs completed, and moves"),
    "redo": N_("Redo"),
    "rematch": N_("Rematch"),
    "remindMe": N_("Remind me"),
    "reminders": N_("A nudge in the chat when your streak is at risk"),
    "remindersOff": N_("Never"),
    "resign": N_("Resign"),
    "resignWarning": N_("This ends the game as it stands."),
    "restart": N_("Restart"),
    "restartWarning": N_("Same deal, from the start."),
    "resume": N_("Play on"),
    "review": N_("Review"),
    "runCompleted": N_("Run completed!"),
    "runs": N_("Runs"),
    "score": N_("Score"),
    "scoring": N_("How points are counted"),
    "seed": N_("Any text, or pysol:N, for a deal you can share"),
    "settings": N_("Settings"),
    "share": N_("Share"),
    "showPlan": N_("Show the plan"),
    "standings": N_("Standings"),
    "start": N_("Start a new game"),
    "statistics": N_("Statistics"),
    "stuck": N_("No moves left."),
    "suits": N_("More suits are harder"),
    "table": N_("The table. Arrow keys choose a card, and Enter moves it."),
    "theme": N_("The colours of the table"),
    "thinking": N_("Thinking…"),
    "total": N_("Total"),
    "turned": N_("Turned {card} in column {column}."),
    "twoColours": N_("Two colours"),
    "undo": N_("Undo"),
    "variant": N_("Which game"),
    "yes": N_("Yes"),
}
_CHANGED_ELSEWHERE = N_("The game has moved on elsewhere, so that was not played.")
_THEMES: dict[ThemeName, str] = {
    "": N_("Automatic"),
    "light": N_("Light"),
    "dark": N_("Dark"),
    "contrast": N_("High contrast"),
}
# The chat's sentences for these name commands, which the page does not have.
_REFUSALS = {
    Reason.OUT_OF_DATE: _CHANGED_ELSEWHERE,
    Reason.NO_LINE: _CHANGED_ELSEWHERE,
    Reason.NO_GAME: N_("That game is gone."),
    Reason.GAME_OVER: N_("This game is over"),
    Reason.ATTEMPT_OVER: N_("This game is over"),
    Reason.ALREADY_WON: N_("You won!"),
    Reason.TOO_EARLY_TO_REVIEW: N_("A review comes after the game."),
    Reason.CARDS_HIDDEN: N_("Finish works once every card is dealt and face up."),
    Reason.NO_TOURNAMENT: N_("That contest is over."),
    Reason.STORE_DOWN: N_("My storage is down. I will carry this out as soon as it is back."),
}


@cache
def page_words(language: str) -> WordsJson:
    with speaking(language):
        cards = [card for suit in Suit for card in whole_run(suit)]
        return WordsJson(
            language=language,
            phrases={key: _(phrase) for key, phrase in _PHRASES.items()},
            cards={card_code(card): spoken_card(card) for card in cards},
            variants=[(key, variant.name) for key, variant in VARIANTS.items()],
            suits=[(count, suits_name(count)) for count in SUIT_COUNTS],
            scorings=[(scoring, scoring.title()) for scoring in Scoring],
            grades=[(None, _("Any")), *((grade, grade_name(grade)) for grade in Grade)],
            themes=[(name, _(label)) for name, label in _THEMES.items()],
            languages=[("", _("Automatic")), *LANGUAGES.items()],
        )


def refusal_json(refusal: Refusal) -> RefusalJson:
    return RefusalJson(
        reason=refusal.reason,
        text=_sentence(refusal).replace("\u2060", ""),
        can_fill=isinstance(refusal.error, GapsError),
    )


def _sentence(refusal: Refusal) -> str:
    if refusal.error:
        return cause(refusal.error)
    if refusal.reason is Reason.WOULD_DROP_GAME and refusal.game:
        question = _("Drop your game, {moves} in, and start another?")
        return question.format(moves=moves_name(refusal.game.view.moves))
    return _(_REFUSALS[refusal.reason]) if refusal.reason in _REFUSALS else refusal_text(refusal)
