"""The languages that a player can choose. `bot.wording` has a catalogue for each but English."""

LANGUAGES = {
    "en": "English",
    "ru": "Русский",
    "es": "Español",
    "pt_BR": "Português",
    "de": "Deutsch",
}
