"""Typed quiet hours, and a typed time of today or tomorrow. starts.py reads any other day."""

import re
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from functools import partial
from typing import Final

from engine.pacing import DAY_MIN, HOUR_MS, LONGEST_QUIET_MIN, MINUTE_MS, tzinfo_of
from tgbot.typed.clock import HALF_DAY_MIN, ClockTime, Dial, at_night_min, read_clock
from tgbot.typed.folding import cores, fold
from tgbot.typed.numerals import with_digits

_LONGEST_TEXT: Final = 100

# The patterns match folded text, so they hold no spaces or accents.
_OFF: Final = (
    r"off|none|no|never|0|(?:turn|switch)(?:them|it|quiethours)?off|disabled?|remove|without"
    r"|(?:don'?t|donot)(?:need|want|have)(?:any|them)?|noneed"
    r"|non|aucune?s?|jamais|desactive[rz]?e?s?|supprimer?|sans|pas(?:besoin)?(?:de|d'heures)?"
    r"|aus|keine?|nein|nie|ohne|(?:aus|ab)schalten|deaktivier(?:en|t)"
    r"|ningun[ao]?|nunca|desactiva(?:r|d[ao]s?|l[ao]s?)?|sin|quita(?:r|l[ao]s?)?|no(?:quiero|necesito)"
    r"|нет|выкл|(?:вы|от)ключи(?:ть)?|никогда|без|убрать|убери|не(?:надо|нужн[оы])"
)
# Words around quiet hours, or around the word that turns them off.
_ABOUT_QUIET: Final = (
    r"|i|i'?m|my|are|is|set|them|it|make|quiet|hours?|time|please|pls|usually|every|each|day|night"
    r"|thanks|merci|danke|gracias|спасибо"
    r"|je|mes|les|heures?|calmes?|mode|silencieux|svp|stp|tous|jours"
    r"|ich|meine|brauche|will|ruhezeit(?:en)?|nachtruhe|ruhe|bitte|meistens|taglich|immer"
    r"|yo|mis?|el|las|horas?|horario|de|descanso|silencio|por|favor|normalmente"
    r"|я|мои|мне|тихи[ех]|час(?:ы|ов)|режима?|тишин[аы]|пожалуиста|обычно|каждыи|день"
)
# These may stand only around hours: "no molestar" does not turn them off.
_ABOUT_SLEEP: Final = (
    r"sleep(?:ing)?|asleep|go|to|in|bed|do|not|don'?t|disturb|ring|me|dnd|no|notifications"
    r"|dors|couche|la|nuit|ne|pas|deranger|schlafe?|nachts|nicht|storen"
    r"|duermo|acuesto|noche|molest(?:ar|es)|сплю|ложусь|сон|ночью|не|беспоко(?:ить|и)"
)
_FROM: Final = r"^(?:from|after|between|desde|de|entre|von|zwischen|ab|со|с|c|от)"
_UNTIL: Final = (
    r",?(?:and|et|y|[иа])?(?:i?(?:get|wake)?up|(?:je)?meleve|melevanto|встаю|просыпаюсь)"
    r"|->|-+|~|→|/|\.\.+|to|(?:and)?before|thru|through|until|till?|and|jusqu'?a|a|et|bis|und|hasta|y|до|по"
)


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
_IN_HALF_AN_HOUR: Final = (
    r"(?:inhalfanhour|dansunedemi-?heure|ineinerhalbenstunde|(?:en|dentrode)mediahora|черезполчаса)"
    r"[.!]?"
)


class QuietFault(Enum):
    UNREADABLE = auto()
    TOO_LONG = auto()


def read_quiet(text: str) -> tuple[int, int] | QuietFault:
    """The start and end of quiet hours in minutes after midnight; (0, 0) turns them off.

    Bare numbers are read on the 24-hour clock. "11-7" does not fit there, and could be a night
    or a night worker's day, so it is unreadable: `quiet_choices` has what it may mean.
    """
    if len(text) > _LONGEST_TEXT:
        return QuietFault.UNREADABLE
    for core in cores(text, partial(_is_one_of, _ABOUT_QUIET)):
        if _is_one_of(_OFF, core):
            return 0, 0
    span = _read_span(text)
    return _quiet_between(*span) if span else QuietFault.UNREADABLE


def quiet_choices(text: str) -> tuple[tuple[int, int], ...]:
    """The quiet hours to offer, the night first, where `read_quiet` fails for want of am or pm."""
    span = _read_span(text) if len(text) <= _LONGEST_TEXT else None
    if span is None or not isinstance(_quiet_between(*span), QuietFault):
        return ()
    start, end = span
    # "20-9" is too long a night, and not the hour from 20:00 to 21:00. Nor is "10-23" an hour.
    if start.dial is not Dial.EITHER or end.minute >= HALF_DAY_MIN + 60:
        return ()
    fitting = [
        (start_min, end_min)
        for start_min in start.readings_min
        for end_min in end.readings_min
        if 0 < (end_min - start_min) % DAY_MIN <= LONGEST_QUIET_MIN
    ]
    return tuple(sorted(fitting, key=lambda hours: hours[0] != at_night_min(hours[0])))


def _is_one_of(words: str, text: str) -> bool:
    return bool(re.fullmatch(words, re.sub(r"^\W+|\W+$", "", fold(text))))


def _read_span(text: str) -> tuple[ClockTime, ClockTime] | None:
    for core in cores(with_digits(text), partial(_is_one_of, f"{_ABOUT_QUIET}|{_ABOUT_SLEEP}")):
        span = re.sub(_FROM, "", fold(core).strip("\"'«»„“”,"))
        splits = [(span[: word.start()], span[word.end() :]) for word in re.finditer(_UNTIL, span)]
        if len(words := core.split()) == 2:
            splits.append((fold(words[0]), fold(words[1])))
        for left, right in splits:
            if (start := read_clock(left)) and (end := read_clock(right)):
                return start, end
    return None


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
    if delay_ms := read_delay_ms(folded):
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
            shown = instants_showing(today + timedelta(days), minute, zone)
            if coming := [at_ms for at_ms in shown if at_ms > now_ms]:
                instants.update(coming)
                break
    return tuple(sorted(instants))


def read_delay_ms(folded: str) -> int:
    """The length of "in 2 hours" or "in 20 min"; 0 for any other text."""
    if re.fullmatch(_IN_HALF_AN_HOUR, folded):
        return 30 * MINUTE_MS
    found = re.fullmatch(_DELAY, folded)
    if not found or (found["hours"] is None and not found["unit"]):
        return 0
    delay_ms = int(found["minutes"] or 0) * MINUTE_MS
    if (hours := found["hours"]) is not None:
        delay_ms += round((float(hours.replace(",", ".")) if hours[:1].isdigit() else 1) * HOUR_MS)
    return delay_ms


def instants_showing(day: date, minute: int, zone: str) -> set[int]:
    """When the zone's clocks show this time: once, but twice or never when they change."""
    wall = datetime.combine(day, time(*divmod(minute, 60)))
    rules = tzinfo_of(zone)
    stamps_s = {int(wall.replace(tzinfo=rules, fold=repeat).timestamp()) for repeat in (0, 1)}
    return {
        stamp_s * 1000
        for stamp_s in stamps_s
        if datetime.fromtimestamp(stamp_s, rules).replace(tzinfo=None) == wall
    }
