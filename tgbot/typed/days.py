"""A day as it is written in the bot's five languages: "Friday", "11 Jan", "3/4", "in 3 days".

The patterns match words that have each been folded, with one space between them. The names of
weekdays and months are Babel's.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from enum import Enum, auto
from functools import cache
from typing import Final, TypeVar

import msgspec
import regex
from babel import Locale

from tgbot.typed.folding import fold

_LANGUAGES: Final = ("en", "fr", "de", "es", "ru")
_Meaning = TypeVar("_Meaning")


class DayPart(Enum):
    MORNING = auto()
    AFTERNOON = auto()
    NIGHT = auto()


class Week(Enum):
    """Which of its weeks a weekday is in."""

    COMING = auto()  # "Friday"
    COMING_OR_NEXT = auto()  # "next Friday", on which people disagree
    NEXT = auto()  # "Friday next week"
    LAST = auto()


class Date(msgspec.Struct, frozen=True):
    """As it was typed, so there may be no such date."""

    day: int
    month: int | None = None
    year: int | None = None


class Delay(msgspec.Struct, frozen=True):
    days: int = 0
    weeks: int = 0
    months: int = 0


class Day(msgspec.Struct, frozen=True):
    """All that a text says about a day. At most one of `date`, `days_ahead` and `delay` is set."""

    date: Date | None = None
    days_ahead: int | None = None
    delay: Delay | None = None
    weekday: int | None = None  # Monday is 0
    week: Week = Week.COMING
    part: DayPart | None = None


# In each table the first pattern that is found wins, so longer phrases come first.
_PARTS: Final = {
    r"(?:in the )?morning|(?:le |au |du )?matin|morgens|fruh|vormittags?|утр(?:ом|а)"
    r"|(?:por|en|de) la manana": DayPart.MORNING,
    r"(?:in the )?afternoon|(?:l'|dans l')?apres[- ]midi|aprem|nachmittags?|днем"
    r"|(?:(?:por|en|de) la )?tarde": DayPart.AFTERNOON,
    r"(?:in the )?evening|(?:at )?night|(?:le |au |du )?soir|en soiree|abends?|nachts?"
    r"|(?:(?:por|en|de) la )?noche|вечер(?:ом|а)?|ночью": DayPart.NIGHT,
}
_PARTS_OF_TODAY: Final = {
    r"this morning|ce matin|heute morgen|esta manana": DayPart.MORNING,
    r"this afternoon|cet apres[- ]midi|cet aprem|esta tarde": DayPart.AFTERNOON,
    r"tonight|tonite|this evening|ce soir|cette nuit|esta noche": DayPart.NIGHT,
}
_DAYS_AHEAD: Final = {
    r"day after tomorrow|apres[- ]demain|ue?bermorgen|pasado manana|послезавтра": 2,
    r"tomorrow|tomm?orr?ow|tmrw?|demain|morgen|manana|завтра": 1,
    r"today|aujourd'? ?hui|auj|heute|hoy|сегодня": 0,
    r"yesterday|hier|gestern|ayer|вчера": -1,
}
_WEEKS: Final = {
    r"next week|semaine prochaine|(?:nae?chste|kommende)r? woche|proxima semana|semana que viene"
    r"|следующеи неделе": Week.NEXT,
    r"next|prochain|nae?chste[nr]|proximo|que viene|следующ(?:ии|ую|ее)": Week.COMING_OR_NEXT,
    r"last|dernier|letzte[nr]|pasado|прошл(?:ыи|ую|ое)": Week.LAST,
    r"this week|cette semaine|dieser? woche|esta semana|этои неделе": Week.COMING,
}
_UNITS: Final = (
    r"(?:(?P<days>d|days?|j|jours?|tag(?:en?)?|dias?|день|дн(?:я|еи)|сут(?:ки|ок))"
    r"|(?P<weeks>w|weeks?|semaines?|wochen?|semanas?|недел[юиь])"
    r"|(?P<months>months?|mois|monat(?:en)?|mes(?:es)?|месяц(?:а|ев)?))"
)
_DELAY: Final = (
    rf"(?:in|dans|d'ici|en|dentro de|через) (?:(?P<count>\d{{1,3}}) ?|a ){_UNITS}"
    r"|через (?:(?P<days>день|сутки)|(?P<weeks>неделю)|(?P<months>месяц))"
    rf"|(?:(?P<count>\d{{1,3}}) ?|a ){_UNITS} from (?:now|today)"
)

_ORDINAL: Final = r"(?:st|nd|rd|th|er|ro|o|°|\.|-?(?:ого|го|ое|е))"
_DAY: Final = rf"(?P<day>\d\d?){_ORDINAL}?"
_YEAR: Final = r"(?: (?:del? )?(?P<year>20\d\d)(?: ?г(?:ода)?\.?)?)?"
_NAME: Final = r"(?P<name>\p{L}+)\.?"
_DAY_AND_MONTH: Final = rf"{_DAY}[- ]?(?:of |de )?{_NAME}{_YEAR}"
_MONTH_AND_DAY: Final = rf"{_NAME} ?(?:the )?{_DAY}{_YEAR}"
_NUMERIC_DATES: Final = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)(?:\.(?P<year>\d\d|\d{4})?)?",
    r"(?P<day>\d\d?)(?P<either>[-/])(?P<month>\d\d?)(?:[-/](?P<year>\d\d|\d{4}))?",
)
_DAY_OF_MONTH: Final = rf"(?P<day>\d\d?)(?:{_ORDINAL}(?: числа)?| числа)|(?:the|le|el|dia) {_DAY}"
_JOINING: Final = (
    r"on|the|of|this|coming|for|le|la|ce|de|pour|den|dem|der|diesen|kommenden|el|este|del|dia|para"
    r"|в|во|на|эт(?:от|у|о)|ближаиш(?:ии|ую|ее)|[-.]"
)

# Forms that Babel lacks. Russian puts a weekday in the accusative: "в пятницу".
_MORE_WEEKDAYS: Final = {"weds": 2, "среду": 2, "пятницу": 4, "субботу": 5, "sonnabend": 5}
_MORE_MONTHS: Final = {"janner": 1, "maerz": 3, "mrz": 3, "setiembre": 9}
_SHORTEST_NAME: Final = 3


class _Unread:
    """A text from which phrases are taken out as they are understood."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: str, names: Container[str] | None = None) -> regex.Match[str] | None:
        """With `names`, the pattern's group "name" has to be one of them."""
        for found in regex.finditer(rf"(?<!\S)(?:{pattern})\.?(?!\S)", self.text, overlapped=True):
            if names is None or found["name"] in names:
                self.text = " ".join(
                    (self.text[: found.start()] + self.text[found.end() :]).split()
                )
                return found
        return None

    def take_one_of(self, meanings: Mapping[str, _Meaning]) -> _Meaning | None:
        return next((meaning for words, meaning in meanings.items() if self.take(words)), None)


def read_days(words: str) -> set[Day]:
    """What these folded words may say, if they all speak of a day. No words give `Day()`."""
    # "mar" is March in English and Tuesday in French and Spanish.
    return {day for months in (True, False) for day in _read(_Unread(words), months=months)}


def _read(unread: _Unread, *, months: bool) -> list[Day]:
    part_of_today = unread.take_one_of(_PARTS_OF_TODAY)
    part = part_of_today or unread.take_one_of(_PARTS)
    delay = _take_delay(unread)
    days_ahead = 0 if part_of_today else unread.take_one_of(_DAYS_AHEAD)
    week = unread.take_one_of(_WEEKS)
    dates = (_take_named_date(unread) if months else []) or _take_numeric_dates(unread)
    named = unread.take(_NAME, _weekdays())
    weekday = _weekdays()[named["name"]] if named else None
    # A bare number is a date only beside a weekday: "vendredi 15".
    if not dates and (found := unread.take(_DAY_OF_MONTH) or (named and unread.take(_DAY))):
        dates = [Date(int(found["day"]))]
    while unread.take(_JOINING):
        pass

    if unread.text or (week and weekday is None):
        return []
    if (dates and days_ahead is not None) or (delay and (dates or days_ahead is not None)):
        return []
    each: list[Date | None] = [*dates] or [None]
    return [Day(date, days_ahead, delay, weekday, week or Week.COMING, part) for date in each]


def _take_delay(unread: _Unread) -> Delay | None:
    found = unread.take(_DELAY)
    if found is None:
        return None
    count = int(found["count"] or 1)
    return Delay(*(count if found[unit] else 0 for unit in ("days", "weeks", "months")))


def _take_named_date(unread: _Unread) -> list[Date]:
    found = unread.take(_DAY_AND_MONTH, _months()) or unread.take(_MONTH_AND_DAY, _months())
    return [Date(int(found["day"]), _months()[found["name"]], _year(found))] if found else []


def _take_numeric_dates(unread: _Unread) -> list[Date]:
    """With a slash or a dash the month may come first, as it does in the United States."""
    found = unread.take("|".join(_NUMERIC_DATES))
    if found is None:
        return []
    day, month, year = int(found["day"]), int(found["month"]), _year(found)
    return [Date(day, month, year), *([Date(month, day, year)] if found["either"] else [])]


def _year(found: regex.Match[str]) -> int | None:
    year = found["year"]
    return None if year is None else int(year) + (2000 if len(year) == 2 else 0)


@cache
def _weekdays() -> dict[str, int]:
    return _numbers_by_name(Locale(language).days for language in _LANGUAGES) | _MORE_WEEKDAYS


@cache
def _months() -> dict[str, int]:
    return _numbers_by_name(Locale(language).months for language in _LANGUAGES) | _MORE_MONTHS


def _numbers_by_name(
    calendars: Iterable[Mapping[str, Mapping[str, Mapping[int, str]]]],
) -> dict[str, int]:
    """Every name and abbreviation, and every beginning of one that can mean only that: "thurs"."""
    meanings: dict[str, set[int]] = defaultdict(set)
    for calendar in calendars:
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, written in calendar[context][width].items():
                    name = fold(written).rstrip(".")
                    for length in range(min(_SHORTEST_NAME, len(name)), len(name) + 1):
                        meanings[name[:length]].add(number)
    return {name: numbers.pop() for name, numbers in meanings.items() if len(numbers) == 1}
