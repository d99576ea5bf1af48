"""A time of day as it is written in English, French, German, Spanish and Russian.

The patterns match folded text, so they hold no spaces or accents.
"""

import re
from enum import Enum, auto
from typing import Final

import msgspec

from engine.pacing import DAY_MIN

HALF_DAY_MIN: Final = DAY_MIN // 2

_LEAD: Final = r"(?:at|it'?s|itis|ilest|a|vers|um|gegen|esist|son|es|в|сеичас)?(?:las?)?"
_NOON: Final = r"(?:12)?(?:noon|midday|midi|mittags?|(?:el|l)?mediodia|пол(?:день|удня))"
_MIDNIGHT: Final = r"(?:12)?(?:midnight|minuit|mitternacht|medianoche|полу?ноч[ьи])"
_DIGITS: Final = (
    r"(?P<before>halfpast|half|halb|пол(?:овин[аеуы])?|(?:a?quarter|viertel)(?:past|to|nach|vor))?"
    r"(?P<hour>\d{1,2}?)(?:(?P<mark>[-:.h])?(?P<minute>[0-5]\d)(?::[0-5]\d)?)?"
    r"(?P<unit>h|heures?|horas?|hr?s|uhr|o'?clock|ч|час(?:а|ов)?)?"
    r"(?P<after>etdemie?|ymedia|etquart|ycuarto|moins(?:le)?quart|menoscuarto)?"
    r"(?:(?P<am>a(?:\.?m)?|inthemorning|dumatin|morgens|fruh|vormittags|delama(?:nana|drugada)|утра)"
    r"|(?P<pm>p(?:\.?m)?|inthe(?:afternoon|evening)|del'?apres-?midi|nachmittags|delatarde|дня)"
    r"|(?P<night>atnight|dusoir|abends|nachts|delanoche|вечера|ночи))?"
)
# The minutes that words add to the hour. An English "half 7" is 7:30, a German "halb 7" is 6:30.
_FRACTIONS_MIN: Final = {
    r"half.*|etdemie?|ymedia": 30,
    r"halb|пол.*": -30,
    r".*(?:past|nach)|etquart|ycuarto": 15,
    r".*(?:to|vor)|moins.*|menos.*": -15,
}


class Dial(Enum):
    """Which clock a time was written for."""

    TWELVE_HOUR = auto()
    TWENTY_FOUR_HOUR = auto()
    EITHER = auto()


class ClockTime(msgspec.Struct, frozen=True):
    """Minutes after midnight. Where either dial may be meant, this is the 24-hour reading."""

    minute: int
    dial: Dial

    @property
    def readings_min(self) -> tuple[int, ...]:
        if self.dial is Dial.EITHER:
            return self.minute, (self.minute + HALF_DAY_MIN) % DAY_MIN
        return (self.minute,)


def read_clock(folded: str) -> ClockTime | None:
    """The time of day that is the whole of this folded text, if it is one."""
    pattern = rf"{_LEAD}(?:(?P<noon>{_NOON})|(?P<midnight>{_MIDNIGHT})|{_DIGITS})[.!]?"
    found = re.fullmatch(pattern, folded)
    if not found:
        return None
    if found["noon"] or found["midnight"]:
        return ClockTime(HALF_DAY_MIN if found["noon"] else 0, Dial.TWELVE_HOUR)

    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if hour * 60 + minute > DAY_MIN:
        return None
    if fraction := found["before"] or found["after"]:
        if found["minute"] or (found["before"] and found["after"]):
            return None
        added_min = next(n for words, n in _FRACTIONS_MIN.items() if re.fullmatch(words, fraction))
        hour, minute = divmod(hour * 60 + added_min, 60)
        if hour <= 0:
            hour += 12 if int(found["hour"]) == 1 else 24
    if found["am"] or found["pm"] or found["night"]:
        meant_min = hour % 12 * 60 + minute + (HALF_DAY_MIN if found["pm"] else 0)
        if found["night"]:
            meant_min = at_night_min(meant_min)
        fits = 1 <= hour <= 12 or meant_min // 60 == hour
        return ClockTime(meant_min, Dial.TWELVE_HOUR) if fits else None

    # Whoever writes "08:30" or "8h30" is using the 24-hour clock.
    certain = hour > 12 or int(found["hour"][0]) == 0 or "h" in (found["mark"], found["unit"])
    dial = Dial.TWENTY_FOUR_HOUR if certain else Dial.EITHER
    return ClockTime((hour * 60 + minute) % DAY_MIN, dial)


def at_night_min(minute: int) -> int:
    """The nightly one of a time's two readings: 5 to 11 are before midnight, 12 to 4 after it."""
    minute %= HALF_DAY_MIN
    return minute + HALF_DAY_MIN if minute >= 5 * 60 else minute
