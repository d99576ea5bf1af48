"""The typed start of a game: "Friday 19:00", "11 Jan 7pm", "in 3 days".

A number can be a day or an hour, so no word is judged alone. Every run of words is tried as the
time of day, with the remaining words as the day. Each split in which both can be read is a reading,
and the readings that lie in the next 60 days are the answer.
"""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from enum import Enum, auto
from itertools import combinations, pairwise
from typing import Final

import regex

from engine.pacing import DAY_MIN, tzinfo_of
from tgbot.typed.clock import HALF_DAY_MIN, ClockTime, Dial, at_night_min, read_clock
from tgbot.typed.days import Date, Day, DayPart, Week, read_days
from tgbot.typed.folding import fold
from tgbot.typed.numerals import with_digits
from tgbot.typed.times import instants_showing, read_delay_ms
from tgbot.typed.zones import read_zone

FURTHEST_DAYS: Final = 60
_LONGEST_TEXT: Final = 100
_MOST_WORDS: Final = 14

# "sept" is September beside a number, and seven in French elsewhere.
_SEPTEMBER: Final = r"(?i)(?<=\d\S* (?:of |de )?)sept\b(?! ?h)|\bsept(?=\.| ?\d)"
# These are applied in turn to the folded words, to part those that are joined and drop the idle.
_TIDYING: Final = {
    r"(?<=\d)t(?=\d)|[,;!?¡¿()\"«»„“”\p{So}]|(?<=\p{L}):|(?<!\S)-(?!\S)": " ",
    r"@": " at ",
    r"(?<=tag|woch)(?=abend|nacht|(?:vor|nach)?mittag|fruh|morgen)": " ",
    r"(?<=(?:tag|woch) (?:am )?)morgen\b": "morgens",
    # The German "am Freitag" is no "a.m.".
    r"^am | am (?=\w+(?:tag|woch)\b|(?:sonn)?abend|morgens|\d\d?\.|nae?chsten|kommenden)": " ",
    r"(?<!\S)(?:(?:let'?s|(?:can|could|shall) we)(?: do)?|play|say|how|what|about|around|maybe"
    r"|please|sharp|ok|plutot|disons|on se dit|svp|stp|ab|wie ware? es|bitte|vielleicht"
    r"|por favor|mejor|sobre|даваи(?:те)?|может|пожалуиста)(?!\S)": " ",
}
# A zone after the time is taken only in these forms, since so many words are also towns.
_ZONE: Final = (
    r"(?i)\s\(?((?:utc|gmt|msk|мск)\s?(?:[-+−]\s?[\d:]+)?|[ecmp][sd]?t|ce?s?t|bst|mes?z"
    r"|(?:\p{L}+ ){1,2}time|\p{L}+ zeit|(?:heure|hora) de \D+|по \D+)\)?\W*$"
)


class StartFault(Enum):
    """Where the readings of a text fail for different reasons, the first of these is given."""

    SKIPPED_TIME = auto()  # the clocks jump over it when summer time begins
    WRONG_WEEKDAY = auto()
    PAST = auto()
    TOO_FAR = auto()
    NO_SUCH_DATE = auto()
    NO_TIME_OF_DAY = auto()
    UNREADABLE = auto()


def read_start(text: str, now_ms: int, zone: str) -> tuple[int, ...] | StartFault:
    """The instants that the text may mean on the clocks of this zone, soonest first; never none.

    There are several when am or pm is left open, when day and month could change places, for
    "next Friday", for a day's midnight, and when the clocks go back over the time. A reading that
    is past or too far ahead is not one of them. "In 3 days" keeps the present time of day.
    """
    if len(text) > _LONGEST_TEXT:
        return StartFault.UNREADABLE
    outcomes = list(_outcomes(text, now_ms, zone))
    if not outcomes and (named := regex.search(_ZONE, text)):
        for other in read_zone(named[1], now_ms):
            outcomes += _outcomes(text[: named.start()], now_ms, other)
    if instants := {each for each in outcomes if isinstance(each, int)}:
        return tuple(sorted(instants))
    return next((fault for fault in StartFault if fault in outcomes), StartFault.UNREADABLE)


def _outcomes(text: str, now_ms: int, zone: str) -> Iterator[int | StartFault]:
    words = _words(text)
    if not 0 < len(words) <= _MOST_WORDS:
        return
    if delay_ms := read_delay_ms(fold(text)) or read_delay_ms("".join(words)):
        yield now_ms + delay_ms
        return

    now = datetime.fromtimestamp(now_ms // 1000, tzinfo_of(zone))
    untimed = [day for day in read_days(" ".join(words)) if day != Day()]
    timed = list(_timed_readings(words))
    # "15.01" could be 15:01, and "11 Jan 2027" could end in 20:27. A date that fits is likelier.
    if not timed or any(_is_plainly_a_date(day, now.date()) for day in untimed):
        for day in untimed:
            yield from _untimed_outcomes(day, now)
    else:
        for day, clock in timed:
            yield from _timed_outcomes(day, clock, now, zone)


def _words(text: str) -> list[str]:
    spelt = with_digits(regex.sub(_SEPTEMBER, "sep", text))
    folded = " ".join(filter(None, map(fold, spelt.split())))
    for pattern, replacement in _TIDYING.items():
        folded = " ".join(regex.sub(pattern, replacement, folded).split())
    return folded.split()


def _timed_readings(words: list[str]) -> Iterator[tuple[Day, ClockTime]]:
    for start, end in combinations(range(len(words) + 1), 2):
        run = words[start:end]
        if any(_are_separate_numbers(*neighbours) for neighbours in pairwise(run)):
            continue
        if clock := read_clock("".join(run)):
            for day in read_days(" ".join(words[:start] + words[end:])):
                yield day, clock


def _are_separate_numbers(left: str, right: str) -> bool:
    """The words of "7 30" make a time, but "15 19:00" and "15 19h" are a day and a time."""
    minutes = regex.fullmatch(r"\d[05](?:[ap]m)?", right)
    return left[-1].isdigit() and right[0].isdigit() and not minutes


def _is_plainly_a_date(day: Day, today: date) -> bool:
    if day.date and day.date.year and abs(day.date.year - today.year) <= 1:
        return True
    dates = _dates(day, today)
    return not isinstance(dates, StartFault) and not _out_of_reach(dates[0], today)


def _untimed_outcomes(day: Day, now: datetime) -> Iterator[int | StartFault]:
    dates = _dates(day, now.date())
    if isinstance(dates, StartFault):
        yield dates
    elif fault := _out_of_reach(dates[0], now.date()):
        yield fault
    elif day.delay and day.weekday is None and day.part is None and dates[0] > now.date():
        yield int(datetime.combine(dates[0], now.timetz().replace(second=0)).timestamp()) * 1000
    else:
        yield StartFault.NO_TIME_OF_DAY


def _timed_outcomes(
    day: Day, clock: ClockTime, now: datetime, zone: str
) -> Iterator[int | StartFault]:
    today, now_ms = now.date(), int(now.timestamp()) * 1000
    dates = _dates(day, today)
    if isinstance(dates, StartFault):
        yield dates
        return

    # A time or a weekday with nothing else comes round again once it has gone.
    open_ended = not (day.date or day.delay) and day.days_ahead is None and day.week is Week.COMING
    named = not open_ended or day.weekday is not None
    for minute in _minutes(clock, day.part, named_day=named):
        for each in dates:
            if fault := _out_of_reach(each, today):
                yield fault
                continue
            later_days, minute_of_day = divmod(minute, DAY_MIN)
            shown = instants_showing(each + timedelta(later_days), minute_of_day, zone)
            gone = max(shown) <= now_ms if shown else each == today and now.hour * 60 > minute
            if open_ended and gone:
                again = each + timedelta(later_days + (7 if named else 1))
                shown = instants_showing(again, minute_of_day, zone)
            yield from (at_ms if at_ms > now_ms else StartFault.PAST for at_ms in shown)
            if not shown:
                yield StartFault.SKIPPED_TIME


def _minutes(clock: ClockTime, part: DayPart | None, *, named_day: bool) -> tuple[int, ...]:
    """Minutes from the start of the day, which pass 24 hours in the night that follows it."""
    readings_min = clock.readings_min
    if part and clock.dial is not Dial.TWELVE_HOUR and clock.minute < HALF_DAY_MIN + 60:
        readings_min = (
            {
                DayPart.MORNING: clock.minute,
                DayPart.AFTERNOON: clock.minute % HALF_DAY_MIN + HALF_DAY_MIN,
                DayPart.NIGHT: at_night_min(clock.minute),
            }[part],
        )
    if not named_day:
        return readings_min
    if part is DayPart.NIGHT and readings_min[0] < HALF_DAY_MIN:
        return readings_min[0], readings_min[0] + DAY_MIN
    # Friday's midnight may be at either end of it, but "Friday at 12" is not at its start.
    if readings_min == (0,):
        return 0, DAY_MIN
    return tuple(minute or DAY_MIN for minute in readings_min)


def _dates(day: Day, today: date) -> list[date] | StartFault:
    """The dates that the day may be, soonest first. With no day named, that is today."""
    if day.date:
        meant = _nearest(day.date, today)
        if meant is None:
            return StartFault.NO_SUCH_DATE
    elif day.delay:
        year, month = _month_after(today, day.delay.months)
        meant = date(year, month, min(today.day, monthrange(year, month)[1]))
        meant += timedelta(days=day.delay.days, weeks=day.delay.weeks)
        if day.weekday is not None and day.delay.weeks:
            meant += timedelta(day.weekday - meant.weekday())
    elif day.days_ahead is None and day.weekday is not None:
        return _dates_of_weekday(day.weekday, day.week, today)
    else:
        meant = today + timedelta(day.days_ahead or 0)
    if day.weekday in (None, meant.weekday()):
        return [meant]
    return _out_of_reach(meant, today) or StartFault.WRONG_WEEKDAY


def _dates_of_weekday(weekday: int, week: Week, today: date) -> list[date]:
    ahead = (weekday - today.weekday()) % 7
    in_next_week = weekday - today.weekday() + 7
    days = {
        Week.COMING: {ahead},
        Week.COMING_OR_NEXT: {ahead or 7, in_next_week},
        Week.NEXT: {in_next_week},
        Week.LAST: {ahead - 7},
    }[week]
    return [today + timedelta(each) for each in sorted(days)]


def _nearest(typed: Date, today: date) -> date | None:
    """With no month it is the next day of that number; with no year, the nearest such month."""
    if typed.month is None:
        year, month = _month_after(today, 1 if typed.day < today.day else 0)
    else:
        month = typed.month
        year = today.year + round((today.month - month) / 12) if typed.year is None else typed.year
    try:
        return date(year, month, typed.day)
    except ValueError:
        return None


def _month_after(today: date, months: int) -> tuple[int, int]:
    years, month = divmod(today.month - 1 + months, 12)
    return today.year + years, month + 1


def _out_of_reach(day: date, today: date) -> StartFault | None:
    if day < today:
        return StartFault.PAST
    return StartFault.TOO_FAR if (day - today).days > FURTHEST_DAYS else None
