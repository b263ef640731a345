"""Choosing a time zone with buttons. Any other can be typed."""

from functools import partial

from babel.dates import get_timezone_location

from bot.chat.buttons import Keyboard, rows
from bot.chat.viewer import Viewer
from bot.wording.languages import N_, _, present_language

REGIONS = {
    "europe": (
        N_("Europe, Africa"),
        "Europe/London Europe/Lisbon Europe/Madrid Europe/Paris Europe/Berlin Africa/Lagos "
        "Europe/Athens Europe/Kyiv Africa/Cairo Africa/Johannesburg Europe/Istanbul Europe/Moscow",
    ),
    "america": (
        N_("Americas"),
        "Pacific/Honolulu America/Los_Angeles America/Denver America/Mexico_City America/Chicago "
        "America/Bogota America/New_York America/Caracas America/Manaus America/Santiago "
        "America/Buenos_Aires America/Sao_Paulo",
    ),
    "asia": (
        N_("Asia, Pacific"),
        "Asia/Dubai Asia/Yekaterinburg Asia/Karachi Asia/Kolkata Asia/Novosibirsk Asia/Jakarta "
        "Asia/Shanghai Asia/Manila Asia/Tokyo Asia/Vladivostok Australia/Sydney Pacific/Auckland",
    ),
}


def zone_rows(viewer: Viewer, command: str, region: str) -> Keyboard:
    """Make buttons that send the command with a city's zone, or with ``zone REGION``."""
    if region not in REGIONS:
        region = "america" if present_language() == "pt_BR" else "europe"
    regions = tuple(
        viewer.button(f"✓ {_(label)}" if name == region else _(label), command, f"zone {name}")
        for name, (label, _zones) in REGIONS.items()
    )
    city_of = partial(get_timezone_location, locale=present_language(), return_city=True)
    cities = [viewer.button(city_of(zone), command, zone) for zone in REGIONS[region][1].split()]
    return regions, *rows(cities, 3)
