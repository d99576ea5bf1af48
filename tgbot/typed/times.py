"""Typed quiet hours, and the typed time of a sprint."""

import re
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from typing import Final

from engine.pacing import DAY_MIN, HOUR_MS, LONGEST_QUIET_MIN, MINUTE_MS, tzinfo_of
from tgbot.typed.clock import HALF_DAY_MIN, ClockTime, Dial, at_night_min, read_clock
from tgbot.typed.folding import fold

_LONGEST_TEXT: Final = 100

# The patterns match folded text, so they hold no spaces or accents.
_OFF: Final = (
    r"(?:off|none|no|never|0|non|aucune?s?|jamais|desactivee?s?|aus|keine?|nein|nie"
    r"|ningun[ao]?|nunca|desactiva(?:r|d[ao]s?)|нет|выкл|(?:вы|от)ключить|никогда)[.!]?"
)
_FROM: Final = r"^(?:from|between|desde|de|entre|von|zwischen|ab|со|с|c|от)"
_UNTIL: Final = r"-+|~|→|\.\.+|to|until|till?|and|jusqu'?a|a|et|bis|und|hasta|y|до|по"

_DAY: Final = (
    r"(?P<tomorrow>tomorrow|demain|morgen(?!s)|(?<!dela)manana|завтра)"
    r"|(?P<tonight>tonight|thisevening|cesoir|heuteabend|estanoche|сегоднявечером)"
    r"|today|aujourd'?hui|heute|hoy|сегодня"
)
_HOURS: Final = r"h|hrs?|hours?|heures?|std|stunden?|horas?|ч|час(?:а|ов)?"
_MINUTES: Final = r"m|mins?|minut(?:es?|en|os?)|м|мин|минут[уы]?"
_DELAY: Final = (
    r"(?:in|dans|en|dentrode|через)"
    rf"(?:(?P<hours>\d{{1,2}}(?:[.,]\d\d?)?|an|one|une|einer|una|)(?:{_HOURS}))?"
    rf"(?:(?P<minutes>\d{{1,3}})(?P<unit>{_MINUTES})?)?[.!]?"
)


class QuietFault(Enum):
    UNREADABLE = auto()
    TOO_LONG = auto()


def read_quiet(text: str) -> tuple[int, int] | QuietFault:
    """The start and end of quiet hours in minutes after midnight; (0, 0) turns them off.

    Bare numbers are read on the 24-hour clock. "11-7" does not fit there, and could be a night
    or a night worker's day, so it is unreadable: the player gets examples and not a guess.
    """
    if len(text) > _LONGEST_TEXT:
        return QuietFault.UNREADABLE
    folded = fold(text)
    if re.fullmatch(_OFF, folded.strip("\"'«»„“”.")):
        return 0, 0

    span = re.sub(_FROM, "", folded)
    splits = [(span[: word.start()], span[word.end() :]) for word in re.finditer(_UNTIL, span)]
    if len(words := text.split()) == 2:
        splits.append((fold(words[0]), fold(words[1])))
    for left, right in splits:
        if (start := read_clock(left)) and (end := read_clock(right)):
            return _quiet_between(start, end)
    return QuietFault.UNREADABLE


def _quiet_between(start: ClockTime, end: ClockTime) -> tuple[int, int] | QuietFault:
    if start.minute == end.minute == 0:
        return 0, 0
    # In "11-7am" the end names the dial, and only one of the two elevens is near enough to it.
    starts_min = start.readings_min if end.dial is Dial.TWELVE_HOUR else (start.minute,)
    for start_min in starts_min:
        if 0 < (end.minute - start_min) % DAY_MIN <= LONGEST_QUIET_MIN:
            return start_min, end.minute
    dials = {start.dial, end.dial}
    if Dial.EITHER in dials and Dial.TWENTY_FOUR_HOUR not in dials:
        return QuietFault.UNREADABLE
    return QuietFault.TOO_LONG


def read_time(text: str, now_ms: int, zone: str) -> tuple[int, ...]:
    """The coming instants that a typed time may mean, soonest first; none if it is unreadable.

    There are several when am or pm is left open, or when the clocks go back over that time.
    """
    if len(text) > _LONGEST_TEXT:
        return ()
    folded = fold(text)
    if delay_ms := _read_delay_ms(folded):
        return (now_ms + delay_ms,)

    day = re.search(_DAY, folded)
    clock = read_clock(re.sub(_DAY, "", folded, count=1).strip(","))
    if clock is None:
        return ()

    today = datetime.fromtimestamp(now_ms // 1000, tzinfo_of(zone)).date()
    readings_min = clock.readings_min
    days_ahead: tuple[int, ...] = (0, 1, 2)
    if day and day["tonight"]:
        minute = clock.minute
        if clock.dial is not Dial.TWELVE_HOUR and minute < HALF_DAY_MIN + 60:
            minute = at_night_min(minute)
        readings_min = (minute,)
        days_ahead = (0, 1) if minute < HALF_DAY_MIN else (0,)
    elif day:
        days_ahead = (1,) if day["tomorrow"] else (0,)

    instants: set[int] = set()
    for minute in readings_min:
        for days in days_ahead:
            shown = _instants_showing(today + timedelta(days), minute, zone)
            if coming := [at_ms for at_ms in shown if at_ms > now_ms]:
                instants.update(coming)
                break
    return tuple(sorted(instants))


def _read_delay_ms(folded: str) -> int:
    """The length of "in 2 hours" or "in 20 min"; 0 for any other text."""
    found = re.fullmatch(_DELAY, folded)
    if not found or (found["hours"] is None and not found["unit"]):
        return 0
    delay_ms = int(found["minutes"] or 0) * MINUTE_MS
    if (hours := found["hours"]) is not None:
        delay_ms += round((float(hours.replace(",", ".")) if hours[:1].isdigit() else 1) * HOUR_MS)
    return delay_ms


def _instants_showing(day: date, minute: int, zone: str) -> set[int]:
    """When the zone's clocks show this time: once, but twice or never when they change."""
    wall = datetime.combine(day, time(*divmod(minute, 60)))
    rules = tzinfo_of(zone)
    stamps_s = {int(wall.replace(tzinfo=rules, fold=repeat).timestamp()) for repeat in (0, 1)}
    return {
        stamp_s * 1000
        for stamp_s in stamps_s
        if datetime.fromtimestamp(stamp_s, rules).replace(tzinfo=None) == wall
    }
