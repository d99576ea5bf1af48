"""How long a move may take, counted in the waking hours of whoever owes it.

Instants are Unix milliseconds. A player is in quiet hours whenever the clock on their wall says
so, which makes a night an hour shorter or longer when summer time begins or ends.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta, timezone, tzinfo
from enum import StrEnum
from functools import lru_cache
from importlib.resources import files
from typing import Final, NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec

MINUTE_MS: Final = 60_000
HOUR_MS: Final = 60 * MINUTE_MS
DAY_MS: Final = 24 * HOUR_MS
DAY_MIN: Final = 24 * 60

LONGEST_QUIET_MIN: Final = 12 * 60
REMINDER_SHARE: Final = 0.75

# Nobody knows when a player with no zone sleeps, so each waking day begun is given a whole night.
_WAKING_DAY_MS: Final = 15 * HOUR_MS
_NIGHT_MS: Final = 9 * HOUR_MS

# A scheduled sprint rings its players beforehand, and has to be over before anybody's bedtime.
_AWAKE_BEFORE_MS: Final = 5 * MINUTE_MS
_AWAKE_AFTER_MS: Final = 10 * MINUTE_MS
_LEAST_NOTICE_MS: Final = 15 * MINUTE_MS
_SPREAD_MS: Final = 3 * HOUR_MS
_HORIZON_MS: Final = 7 * DAY_MS
# The best time for a game is taken to be this long before bed: 19:00 with the usual quiet hours.
_BEFORE_BED_MS: Final = 4 * HOUR_MS

_FIXED_OFFSET: Final = r"UTC([+-])([0-9]{2}):([0-5][0-9])"
_IANA_NAME: Final = r"[A-Z][A-Za-z0-9/_+-]*"


class Pace(StrEnum):
    LIVE = "live"
    BRISK = "brisk"
    RELAXED = "relaxed"
    SLOW = "slow"


_MOVE_MS: Final = {
    Pace.LIVE: 2 * MINUTE_MS,
    Pace.BRISK: 4 * HOUR_MS,
    Pace.RELAXED: 15 * HOUR_MS,
    Pace.SLOW: 45 * HOUR_MS,
}


class Hours(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where a player lives and when they sleep.

    `zone` is an IANA name or a fixed offset such as "UTC+05:30". Quiet hours are minutes after
    local midnight; equal values mean that there are none.
    """

    zone: str | None = None
    quiet_from_min: int = 23 * 60
    quiet_until_min: int = 8 * 60

    def __post_init__(self) -> None:
        if not (0 <= self.quiet_from_min < DAY_MIN and 0 <= self.quiet_until_min < DAY_MIN):
            raise ValueError("Quiet hours begin and end between 00:00 and 23:59.")
        if (self.quiet_until_min - self.quiet_from_min) % DAY_MIN > LONGEST_QUIET_MIN:
            raise ValueError("Quiet hours last 12 hours at most.")


@lru_cache(maxsize=1024)
def tzinfo_of(zone: str) -> tzinfo:
    """The zone's rules. Raises ZoneInfoNotFoundError for a name that is not a zone."""
    if fixed := re.fullmatch(_FIXED_OFFSET, zone):
        offset = timedelta(hours=int(fixed[2]), minutes=int(fixed[3]))
        return timezone(-offset if fixed[1] == "-" else offset)
    # ZoneInfo(zone) would prefer the system's rules, which may be stale or differ between replicas.
    rules = files("tzdata.zoneinfo").joinpath(zone)
    if not (re.fullmatch(_IANA_NAME, zone) and rules.is_file()):
        raise ZoneInfoNotFoundError(zone)
    with rules.open("rb") as file:
        return ZoneInfo.from_file(file, key=zone)


def utc_offset_ms(at_ms: int, zone: str) -> int:
    """How far the zone's clocks are ahead of UTC at that instant."""
    offset = datetime.fromtimestamp(at_ms // 1000, tzinfo_of(zone)).utcoffset()
    assert offset is not None
    return int(offset.total_seconds()) * 1000


def move_ms(pace: Pace) -> int:
    """The time for one move, not counting quiet hours."""
    return _MOVE_MS[pace]


def deadline_ms(start_ms: int, pace: Pace, hours: Hours, share: float = 1.0) -> int:
    """The first instant at which `share` of the time for a move begun at `start_ms` has run."""
    whole_ms = move_ms(pace)
    if pace == Pace.LIVE:
        return start_ms + round(whole_ms * share)
    if hours.zone is None:
        nights = _round_up(whole_ms, _WAKING_DAY_MS) // _WAKING_DAY_MS
        return start_ms + round((whole_ms + nights * _NIGHT_MS) * share)

    return _after_waking(start_ms, round(whole_ms * share), hours)


def postponed_ms(due_ms: int, from_ms: int, until_ms: int, pace: Pace, hours: Hours) -> int:
    """Where an instant moves to when the clocks stood still from `from_ms` to `until_ms`."""
    if pace == Pace.LIVE or hours.zone is None or due_ms <= from_ms:
        return due_ms + until_ms - from_ms
    at_ms, left_ms = from_ms, 0
    while at_ms < due_ms:
        quiet, end_ms = _stretch(at_ms, hours)
        left_ms += 0 if quiet else min(end_ms, due_ms) - at_ms
        at_ms = end_ms
    return _after_waking(until_ms, left_ms, hours)


def next_morning_ms(at_ms: int, hours: Hours) -> int | None:
    """When the present or the next quiet hours end. None if there are none, or no zone."""
    morning_ms = _sleep_ends_ms(at_ms, at_ms + 2 * DAY_MS, hours)
    return None if morning_ms is None else quiet_ends_ms(morning_ms, hours)


def _after_waking(at_ms: int, left_ms: int, hours: Hours) -> int:
    while left_ms > 0:
        quiet, end_ms = _stretch(at_ms, hours)
        if not quiet:
            end_ms = min(end_ms, at_ms + left_ms)
            left_ms -= end_ms - at_ms
        at_ms = end_ms
    return at_ms


def is_quiet(at_ms: int, hours: Hours) -> bool:
    """Whether the player is in quiet hours, which include their first instant and not their end."""
    return _stretch(at_ms, hours)[0]


def quiet_ends_ms(at_ms: int, hours: Hours) -> int:
    """The first instant from `at_ms` on at which the player is awake."""
    while True:
        quiet, end_ms = _stretch(at_ms, hours)
        if not quiet:
            return at_ms
        at_ms = end_ms


def weeks_later_ms(at_ms: int, weeks: int, zone: str) -> int:
    """The same time on the zone's clocks. One that they skip comes as much later as they jump."""
    local = datetime.fromtimestamp(at_ms // 1000, tzinfo_of(zone))
    return int((local + timedelta(weeks=weeks)).timestamp()) * 1000


def common_waking_times(from_ms: int, everybody: Sequence[Hours], count: int) -> list[int]:
    """Up to `count` times in the coming week, three hours or more apart, that suit a sprint.

    They fall on the hour or half hour, or on a quarter if nothing else fits. A player with no
    zone counts as awake.
    """
    for step_ms in (30 * MINUTE_MS, 15 * MINUTE_MS):
        found = zip(range(count), _waking_times(from_ms, everybody, step_ms), strict=False)
        if times := [at_ms for _, at_ms in found]:
            return times
    return []


def best_times(from_ms: int, everybody: Sequence[Hours]) -> list[int]:
    """Times for a game: the soonest that suits everybody, and the best of each of seven days.

    A day on which somebody is always asleep is left out. If all seven are like that, each gives
    its least bad time, at which the sleepers are nearest to one end of their night.
    """
    step_ms, first_ms = 15 * MINUTE_MS, _round_up(from_ms + _LEAST_NOTICE_MS, 15 * MINUTE_MS)
    known = [hours for hours in everybody if hours.zone]
    days = [
        min((_cost(at_ms, known), at_ms) for at_ms in range(day_ms, day_ms + DAY_MS, step_ms))
        for day_ms in range(first_ms, first_ms + _HORIZON_MS, DAY_MS)
    ]
    best = [at_ms for cost, at_ms in days if not cost.asleep_ms] or [at_ms for _, at_ms in days]
    return sorted({*common_waking_times(from_ms, everybody, 1), *best})


class _Cost(NamedTuple):
    """What speaks against a time, the weightiest first."""

    asleep_ms: int  # how deep in their nights the sleepers are, all added up
    only_just_awake: int
    is_a_quarter: bool
    # The sum of the squares of each player's distance from their evening, which favours the middle.
    unease: int


def _cost(at_ms: int, everybody: Sequence[Hours]) -> _Cost:
    asleep_ms = only_just_awake = unease = 0
    for hours in everybody:
        local_ms = at_ms + utc_offset_ms(at_ms, hours.zone or "UTC")
        night_ms = (hours.quiet_until_min - hours.quiet_from_min) % DAY_MIN * MINUTE_MS
        bedtime_ms = (hours if night_ms else Hours()).quiet_from_min * MINUTE_MS
        since_bed_ms = (local_ms - bedtime_ms) % DAY_MS
        if since_bed_ms < night_ms:
            asleep_ms += min(since_bed_ms + _AWAKE_AFTER_MS, night_ms - since_bed_ms)
        elif night_ms:
            clear = night_ms + _AWAKE_BEFORE_MS <= since_bed_ms <= DAY_MS - _AWAKE_AFTER_MS
            only_just_awake += not clear
        unease += (DAY_MS - _BEFORE_BED_MS - since_bed_ms) ** 2
    return _Cost(asleep_ms, only_just_awake, bool(at_ms % (30 * MINUTE_MS)), unease)


def _waking_times(from_ms: int, everybody: Sequence[Hours], step_ms: int) -> Iterator[int]:
    at_ms = from_ms + _LEAST_NOTICE_MS
    while (at_ms := _round_up(at_ms, step_ms)) <= from_ms + _HORIZON_MS:
        for hours in everybody:
            wakes_ms = _sleep_ends_ms(at_ms - _AWAKE_BEFORE_MS, at_ms + _AWAKE_AFTER_MS, hours)
            if wakes_ms is not None:
                at_ms = wakes_ms + _AWAKE_BEFORE_MS
                break
        else:
            yield at_ms
            at_ms += _SPREAD_MS


def _sleep_ends_ms(at_ms: int, until_ms: int, hours: Hours) -> int | None:
    """The end of the first quiet stretch that touches this span, if one does."""
    while at_ms < until_ms:
        quiet, at_ms = _stretch(at_ms, hours)
        if quiet:
            return at_ms
    return None


def _stretch(at_ms: int, hours: Hours) -> tuple[bool, int]:
    """Whether `at_ms` is quiet, and a later instant before which that does not change."""
    zone = hours.zone
    quiet_ms = (hours.quiet_until_min - hours.quiet_from_min) % DAY_MIN * MINUTE_MS
    if zone is None or quiet_ms == 0:
        return False, at_ms + _HORIZON_MS

    offset_ms = utc_offset_ms(at_ms, zone)
    since_bedtime_ms = (at_ms + offset_ms - hours.quiet_from_min * MINUTE_MS) % DAY_MS
    quiet = since_bedtime_ms < quiet_ms
    end_ms = at_ms + (quiet_ms if quiet else DAY_MS) - since_bedtime_ms
    if utc_offset_ms(end_ms, zone) == offset_ms:
        return quiet, end_ms

    # The clocks change on the way, so the stretch ends there. zoneinfo does not say when.
    while end_ms - at_ms > 1:
        middle_ms = (at_ms + end_ms) // 2
        if utc_offset_ms(middle_ms, zone) == offset_ms:
            at_ms = middle_ms
        else:
            end_ms = middle_ms
    return quiet, end_ms


def _round_up(value_ms: int, step_ms: int) -> int:
    return -(-value_ms // step_ms) * step_ms
