"""Time zones as people type them: a place, an offset, or the time on their clock."""

import re
from collections.abc import Iterable
from typing import Final

from babel import Locale, UnknownLocaleError

from engine.pacing import DAY_MIN, MINUTE_MS, utc_offset_ms
from tgbot.typed.clock import read_clock
from tgbot.typed.folding import cores, fold
from tgbot.typed.places import city_of, iana_names
from tgbot.typed.whereabouts import is_framing, year_of_offsets, zones_named_in

MOST_CHOICES: Final = 8
_LONGEST_TEXT: Final = 100

# What a clock somewhere is set to, in summer or in winter.
_REAL_OFFSETS_MIN: Final = (
    *range(-11 * 60, 14 * 60 + 1, 60),
    *(hours * 60 + 30 for hours in (-10, -4, -3, 3, 4, 5, 6, 9, 10)),
    *(hours * 60 + 45 for hours in (5, 8, 12, 13)),
)
# The offsets from UTC that a person may type.
_OFFSETS_MIN: Final = range(-12 * 60, 14 * 60 + 1, 15)
_MOSCOW_MIN: Final = 3 * 60

_OFFSET: Final = (
    r"\(?(?P<base>utc|gmt|etc/gmt|msk|мск|москва)?(?P<sign>[+-])?(?P<hours>\d{1,2}?)"
    r"(?:[.,](?P<fraction>0|25|50?|75)|[:.,h]?(?P<minutes>[0-5]\d))?(?:h|ч|час(?:а|ов)?)?"
    r"(?:(?P<from_moscow>(?:от|к|по)?(?:msk|мск|москв[аые]))|utc|gmt)?\)?[.,!]?"
)
# As in "Berlin (UTC+1)", where the place is worth more, because it follows summer time.
_OFFSET_BESIDE_A_PLACE: Final = r"(?i)\b(?:utc|gmt|msk|мск) ?[-+−–] ?\d[\d:.]*"


def read_zone(text: str, now_ms: int) -> tuple[str, ...]:
    """The zones that the text may mean, likeliest first: one if it is certain, none if unreadable.

    An offset or a present time gives a fixed offset, which knows nothing of summer time.
    """
    if len(text) > _LONGEST_TEXT:
        return ()
    for core in cores(text, is_framing):
        folded = fold(core)
        if offsets_min := _typed_offsets_min(folded) or _offsets_showing_min(folded, now_ms):
            return tuple(map(_fixed_zone, offsets_min))[:MOST_CHOICES]
    zones = zones_named_in(re.sub(_OFFSET_BESIDE_A_PLACE, ",", text), now_ms)
    return _one_for_each_time(zones, now_ms)[:MOST_CHOICES]


def is_zone(name: str) -> bool:
    """Whether a name from outside, such as a button's data, may be stored as a zone."""
    return name in iana_names() or name in map(_fixed_zone, _OFFSETS_MIN)


def zone_label(zone: str, language: str, now_ms: int) -> str:
    """A zone as a player knows it, such as "Tokyo (UTC+9)", or "UTC+5:30" for a fixed offset."""
    offset_min = utc_offset_ms(now_ms, zone) // MINUTE_MS
    hours, minutes = divmod(abs(offset_min), 60)
    offset = f"UTC{'−' if offset_min < 0 else '+'}{hours}" if offset_min else "UTC"
    if minutes:
        offset += f":{minutes:02}"
    if "/" not in zone or zone.startswith("Etc/"):
        return offset
    try:
        locale = Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        locale = Locale("en")
    return f"{city_of(zone, locale)} ({offset})"


def _fixed_zone(offset_min: int) -> str:
    hours, minutes = divmod(abs(offset_min), 60)
    return f"UTC{'-' if offset_min < 0 else '+'}{hours:02}:{minutes:02}" if offset_min else "UTC"


def _typed_offsets_min(folded: str) -> list[int]:
    found = re.fullmatch(_OFFSET, folded)
    if not found or not (found["base"] or found["sign"]):
        return []
    size_min = int(found["hours"]) * 60 + int(found["minutes"] or 0)
    size_min += round(float(f"0.{found['fraction'] or 0}") * 60)
    signs = {"+": [1], "-": [-1], None: [1, -1]}[found["sign"]]
    if found["base"] == "etc/gmt":
        # The tz database's own names for offsets have the sign the other way round.
        signs = [-sign for sign in signs]
    from_moscow = found["from_moscow"] or found["base"] in ("msk", "мск", "москва")
    base_min = _MOSCOW_MIN if from_moscow else 0
    offsets_min = dict.fromkeys(base_min + sign * size_min for sign in signs)
    return [offset_min for offset_min in offsets_min if offset_min in _OFFSETS_MIN]


def _offsets_showing_min(folded: str, now_ms: int) -> list[int]:
    """The real offsets at which the typed time is about the present one."""
    # A bare number could as well be an offset without its sign, or a vote.
    clock = None if folded.isdigit() else read_clock(folded)
    if clock is None:
        return []
    offsets_min = []
    for reading_min in clock.readings_min:
        ahead_min = reading_min - now_ms // MINUTE_MS
        misses_min = {
            offset_min: min((ahead_min - offset_min) % DAY_MIN, (offset_min - ahead_min) % DAY_MIN)
            for offset_min in _REAL_OFFSETS_MIN
        }
        # A near tie is left to the player, and so is a time that is far from every real offset.
        least_min = min(misses_min.values())
        reach_min = least_min + 4 if least_min < 15 else 45
        near_min = [offset_min for offset_min, miss in misses_min.items() if miss <= reach_min]
        offsets_min += sorted(near_min, key=misses_min.__getitem__)
    return offsets_min


def _one_for_each_time(zones: Iterable[str], now_ms: int) -> tuple[str, ...]:
    """Zones that keep the same time all year are no choice, so the first stands for them all."""
    first_with: dict[tuple[int, ...], str] = {}
    for zone in zones:
        first_with.setdefault(year_of_offsets(zone, now_ms), zone)
    return tuple(first_with.values())
