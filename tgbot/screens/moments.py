"""Times as each reader sees them."""

from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache

from babel.dates import format_skeleton

from engine.pacing import tzinfo_of
from tgbot.screens.language import locale_of


@lru_cache(maxsize=4096)
def time_label(at_ms: int, language: str, zone: str | None) -> str:
    """A time that is right by itself: in the reader's zone if there is one, else marked UTC."""
    return _label(at_ms, language, zone, "MMMEd")


def weekday_label(at_ms: int, language: str, zone: str | None) -> str:
    """The same with no date, for a narrow button."""
    return _label(at_ms, language, zone, "E")


def _label(at_ms: int, language: str, zone: str | None, skeleton: str) -> str:
    tzinfo = tzinfo_of(zone) if zone else UTC
    local = datetime.fromtimestamp(at_ms // 1000, tzinfo).replace(tzinfo=None)
    day = format_skeleton(skeleton, local, locale=locale_of(language))
    label = f"{day}, {local:%H:%M}"
    return label if zone else f"{label} UTC"


class Detail(StrEnum):
    """What Telegram shows of an instant."""

    SECONDS = "T"
    WEEKDAY = "wt"
    DATE = "wdt"


def moment(
    at_ms: int, language: str, zone: str | None = None, detail: Detail = Detail.WEEKDAY
) -> str:
    """Telegram shows this in the reader's own time."""
    label = time_label(at_ms, language, zone)
    return f'<tg-time unix="{at_ms // 1000}" format="{detail}">{label}</tg-time>'


def clock_time(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
