"""What the page says whatever its features, from the same catalogues as the chat."""

from collections.abc import Mapping

from bot.core.refusals import Reason, Refusal
from bot.page.frames import RefusalJson, ThemeName, WordsJson
from bot.support.languages import LANGUAGES
from bot.wording.catalogue import Wording
from bot.wording.languages import N_, _, speaking
from bot.wording.names import grade_name, spoken_card, suits_name
from bot.wording.refusals import cause
from engine.cards import Suit, card_code, whole_run
from engine.coaching import Grade
from engine.errors import GapsError
from engine.scoring import Scoring
from engine.variants import SUIT_COUNTS, VARIANTS

_PHRASES = {
    "backToGame": N_("Back to my game"),
    "cancel": N_("Keep playing"),
    "cannotGoOn": N_("{card} can't go on {onto}"),
    "canGoTo": N_("It can go to: {columns}."),
    "cardAt": N_("{card}, column {column}"),
    "differInSuit": N_(
        "{under} and {card} in column {column} differ in suit and can't move together"
    ),
    "goOn": N_("Go on playing"),
    "hasGaps": N_("You can't deal while a column is empty"),
    "home": N_("Home"),
    "inYourGroups": N_("In your groups"),
    "movedElsewhere": N_("The game had moved on elsewhere."),
    "needsConnection": N_("That needs the connection. Your game is as you see it."),
    "noPlace": N_("{cards} in column {column} has nowhere to go"),
    "noStock": N_("The stock is empty"),
    "notInSequence": N_("{under} and {card} in column {column} are not in sequence"),
    "notSaved": N_("Not saved: {moves}."),
    "open": N_("Open"),
    "play": N_("Play"),
    "time": N_("Time"),
    "waitForCards": N_("One moment: I am waiting to hear how the cards lie."),
    "close": N_("Close"),
    "collect": N_("Collect {column}"),
    "columnEmpty": N_("Column {column} is empty"),
    "columnHolds": N_("Column {column}: {cards}"),
    "connecting": N_("Connecting…"),
    "consentDeclined": N_(
        "Discord needs your permission to tell me who you are. Open the table again and allow it, "
        "or use the link that /play gives."
    ),
    "deal": N_("Deal"),
    "dealNumber": N_("This deal: {seed}"),
    "dealsLeft": N_("Deals left"),
    "dealTakenBack": N_("The deal was taken back."),
    "dealt": N_("Dealt: {cards}."),
    "doesNotCount": N_("Sets no record"),
    "faceDown": N_("{count} down"),
    "fillAndDeal": N_("Fill the gaps and deal"),
    "finish": N_("Finish"),
    "firstMove": N_("Drag a card onto one that is one higher, or just tap it."),
    "games": N_("Your games"),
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
    "menu": N_("Menu"),
    "moved": N_("{card} from column {source} to column {target}."),
    "moves": N_("Moves"),
    "needsLink": N_("Open the table with /play in the chat, or with its own link."),
    "next": N_("Next"),
    "no": N_("No"),
    "notSignedIn": N_("Discord did not sign you in. Use the link that /play gives in the chat."),
    "notStarted": N_(
        "The table has not started. Load it again, or play in the chat. It needs at least "
        "iOS 15.4, Chrome 97 or Firefox 104."
    ),
    "offline": N_("Offline. Your moves are kept, and I am reconnecting…"),
    "pasteLink": N_("Paste your link here"),
    "pickedUp": N_("Picked up {card}."),
    "previous": N_("Previous"),
    "redo": N_("Redo"),
    "runCompleted": N_("Run completed!"),
    "runs": N_("Runs"),
    "score": N_("Score"),
    "showPlan": N_("Show the plan"),
    "stuck": N_("No move can turn a card or complete a run any more."),
    "table": N_("The table. Arrow keys choose a card, and Enter moves it."),
    "thinking": N_("Thinking…"),
    "total": N_("Total"),
    "turned": N_("Turned {card} in column {column}."),
    "undo": N_("Undo"),
    "up": N_("Back"),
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


def page_words(language: str, feature_phrases: Mapping[str, str]) -> WordsJson:
    with speaking(language):
        cards = [card for suit in Suit for card in whole_run(suit)]
        return WordsJson(
            language=language,
            phrases={key: _(phrase) for key, phrase in {**_PHRASES, **feature_phrases}.items()},
            cards={card_code(card): spoken_card(card) for card in cards},
            variants=[(key, variant.name) for key, variant in VARIANTS.items()],
            suits=[(count, suits_name(count)) for count in SUIT_COUNTS],
            scorings=[(scoring, scoring.title()) for scoring in Scoring],
            grades=[(None, _("Any")), *((grade, grade_name(grade)) for grade in Grade)],
            themes=[(name, _(label)) for name, label in _THEMES.items()],
            languages=[("", _("Automatic")), *LANGUAGES.items()],
        )


def refusal_json(refusal: Refusal, wording: Wording) -> RefusalJson:
    return RefusalJson(
        reason=refusal.reason,
        text=_sentence(refusal, wording).replace("\u2060", ""),
        can_fill=isinstance(refusal.error, GapsError),
    )


def _sentence(refusal: Refusal, wording: Wording) -> str:
    if refusal.error:
        return cause(refusal.error)
    has_own_words = refusal.reason in _REFUSALS and not refusal.rival
    return _(_REFUSALS[refusal.reason]) if has_own_words else wording.refusal(refusal)
