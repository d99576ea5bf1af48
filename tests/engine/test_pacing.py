from datetime import datetime, timedelta
from itertools import count, islice, pairwise
from zoneinfo import ZoneInfoNotFoundError

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.pacing import (
    HOUR_MS,
    MINUTE_MS,
    Hours,
    Pace,
    best_times,
    common_waking_times,
    deadline_ms,
    is_quiet,
    move_ms,
    next_morning_ms,
    postponed_ms,
    quiet_ends_ms,
    tzinfo_of,
)

LONDON = Hours("Europe/London")


def at(text, zone="Europe/London"):
    return int(datetime.fromisoformat(text).replace(tzinfo=tzinfo_of(zone)).timestamp()) * 1000


@pytest.mark.parametrize(
    ("pace", "start", "end"),
    [
        (Pace.LIVE, "2026-01-05 23:30", "2026-01-05 23:32"),
        (Pace.BRISK, "2026-01-05 10:00", "2026-01-05 14:00"),
        (Pace.BRISK, "2026-01-05 22:00", "2026-01-06 11:00"),
        (Pace.BRISK, "2026-01-05 03:00", "2026-01-05 12:00"),
        (Pace.RELAXED, "2026-01-05 10:00", "2026-01-06 10:00"),
        (Pace.RELAXED, "2026-01-05 03:00", "2026-01-05 23:00"),
        (Pace.SLOW, "2026-01-05 10:00", "2026-01-08 10:00"),
        (Pace.RELAXED, "2026-03-28 10:00", "2026-03-29 10:00"),
        (Pace.RELAXED, "2026-10-24 10:00", "2026-10-25 10:00"),
    ],
)
def test_the_clock_stands_still_at_night_except_in_live_play(pace, start, end):
    assert deadline_ms(at(start), pace, LONDON) == at(end)


def test_the_reminder_comes_after_three_quarters_of_the_waking_time():
    assert deadline_ms(at("2026-01-05 22:00"), Pace.BRISK, LONDON, 0.75) == at("2026-01-06 10:00")


@pytest.mark.parametrize(
    ("pace", "minutes"),
    [(Pace.LIVE, 2), (Pace.BRISK, 13 * 60), (Pace.RELAXED, 24 * 60), (Pace.SLOW, 72 * 60)],
)
def test_with_no_zone_each_fifteen_hours_begun_add_nine(pace, minutes):
    assert deadline_ms(7, pace, Hours()) == 7 + minutes * MINUTE_MS
    assert deadline_ms(7, pace, Hours(), 0.75) == 7 + minutes * MINUTE_MS * 3 // 4


def test_a_player_with_no_zone_or_no_quiet_hours_is_never_quiet():
    night = at("2026-01-05 03:00")
    assert not is_quiet(night, Hours())
    assert not is_quiet(night, Hours("Europe/London", 180, 180))


def test_quiet_hours_include_their_start_and_not_their_end():
    bedtime, morning = at("2026-01-05 23:00"), at("2026-01-06 08:00")
    instants = [bedtime - 1, bedtime, morning - 1, morning]
    assert [is_quiet(instant, LONDON) for instant in instants] == [False, True, True, False]


def test_quiet_hours_that_end_in_the_skipped_hour_end_when_the_clocks_jump():
    hours = Hours("Europe/London", 22 * 60, 90)
    assert quiet_ends_ms(at("2026-03-28 23:00"), hours) == at("2026-03-29 02:00")


@pytest.mark.parametrize(("zone", "minutes"), [("UTC+05:30", 330), ("UTC-03:30", -210)])
def test_a_fixed_offset_has_the_sign_that_people_write(zone, minutes):
    assert tzinfo_of(zone).utcoffset(None) == timedelta(minutes=minutes)


@pytest.mark.parametrize("name", ["Mars/Olympus", "Europe", "zone.tab", "Asia/../UTC", ""])
def test_a_name_that_is_not_a_zone_has_no_rules(name):
    with pytest.raises(ZoneInfoNotFoundError):
        tzinfo_of(name)


@pytest.mark.parametrize("quiet", [(20 * 60, 8 * 60 + 1), (-1, 60), (23 * 60, 24 * 60)])
def test_impossible_quiet_hours_are_refused(quiet):
    with pytest.raises(ValueError, match="Quiet hours"):
        Hours("UTC", *quiet)


def test_default_quiet_hours_take_no_room_in_storage():
    assert msgspec.json.encode(LONDON) == b'{"zone":"Europe/London"}'


def test_three_continents_are_offered_the_hour_that_they_share():
    everybody = [Hours("America/New_York"), LONDON, Hours("Asia/Tokyo")]
    assert common_waking_times(at("2026-01-05 09:00"), everybody, 2) == [
        at("2026-01-05 13:30"),
        at("2026-01-06 13:30"),
    ]


def test_neighbours_are_offered_a_time_soon_and_then_times_spread_over_the_day():
    assert common_waking_times(at("2026-01-05 17:50"), [LONDON, Hours()], 3) == [
        at("2026-01-05 18:30"),
        at("2026-01-05 21:30"),
        at("2026-01-06 08:30"),
    ]


def test_a_quarter_hour_is_offered_when_nothing_rounder_fits():
    everybody = [Hours("UTC", 0, 12 * 60), Hours("UTC", 12 * 60 + 30, 0)]
    assert common_waking_times(0, everybody, 1) == [12 * HOUR_MS + 15 * MINUTE_MS]


def test_no_time_is_offered_when_somebody_is_always_asleep():
    assert common_waking_times(0, [Hours("UTC", 0, 720), Hours("UTC", 720, 0)], 3) == []


def test_the_best_time_of_a_day_lies_between_the_players_evenings():
    soonest, *days = best_times(at("2026-01-05 09:00"), [LONDON, Hours("Europe/Athens"), Hours()])
    assert soonest == at("2026-01-05 09:30")
    assert days == [at(f"2026-01-{day:02} 18:00") for day in range(5, 12)]


def test_the_best_time_stays_on_the_clock_when_summer_time_begins():
    days = best_times(at("2026-03-27 09:00"), [LONDON])[1:4]
    assert days == [at(f"2026-03-{day} 19:00", "Europe/London") for day in (27, 28, 29)]


def test_the_least_bad_time_takes_minutes_off_a_night_and_not_hours():
    everybody = [Hours("America/Los_Angeles"), LONDON, Hours("Asia/Tokyo")]
    times = best_times(at("2026-01-05 09:00"), everybody)
    assert times == [at(f"2026-01-{day:02} 23:00") for day in range(5, 12)]


# Each is a zone and the day, in UTC, on which its clocks change, if they ever do.
PLACES = [
    ("Europe/London", "2026-03-29"),
    ("Europe/London", "2026-10-25"),
    ("America/Los_Angeles", "2026-03-08"),
    ("America/Los_Angeles", "2026-11-01"),
    ("America/St_Johns", "2026-03-08"),
    ("America/Santiago", "2025-09-07"),  # at midnight
    ("America/Santiago", "2025-04-06"),
    ("Australia/Lord_Howe", "2026-04-04"),  # by half an hour
    ("Australia/Lord_Howe", "2026-10-03"),
    ("Pacific/Chatham", "2026-04-04"),
    ("Pacific/Apia", "2011-12-30"),  # across the date line, by a whole day
    ("Pacific/Kiritimati", "2026-01-01"),
    ("Pacific/Pago_Pago", "2026-01-01"),
    ("Asia/Kolkata", "2026-01-01"),
    ("UTC-09:30", "2026-01-01"),
]

# Clocks change in the small hours, so that is where a start or an end goes wrong.
minutes_of_day = st.integers(0, 24 * 60 - 1) | st.sampled_from(range(0, 4 * 60, 15))


@st.composite
def quiet_hours(draw):
    edge, length = draw(minutes_of_day), draw(st.integers(0, 12 * 60))
    start = draw(st.sampled_from([edge, (edge - length) % 1440]))
    return start, (start + length) % 1440


def wall_clock_is_quiet(at_ms, hours):
    local = datetime.fromtimestamp(at_ms // 1000, tzinfo_of(hours.zone))
    minute = local.hour * 60 + local.minute
    if hours.quiet_from_min <= hours.quiet_until_min:
        return hours.quiet_from_min <= minute < hours.quiet_until_min
    return minute >= hours.quiet_from_min or minute < hours.quiet_until_min


@pytest.mark.parametrize(("zone", "day"), PLACES)
@settings(max_examples=25)
@given(
    quiet=quiet_hours(),
    shift_ms=st.integers(-24 * HOUR_MS, 18 * HOUR_MS),
    pace=st.sampled_from([Pace.BRISK, Pace.RELAXED, Pace.SLOW]),
    share=st.sampled_from([0.75, 1.0]),
)
def test_deadlines_and_mornings_agree_with_watching_the_clock_minute_by_minute(
    zone, day, quiet, shift_ms, pace, share
):
    hours, start = Hours(zone, *quiet), at(day, "UTC") + shift_ms
    now, left, waking_starts = start, move_ms(pace) * share, []
    while left:
        step = MINUTE_MS - now % MINUTE_MS
        if not wall_clock_is_quiet(now, hours):
            waking_starts.append(now)
            step = min(step, left)
            left -= step
        now += step

    assert deadline_ms(start, pace, hours, share) == now
    assert quiet_ends_ms(start, hours) == waking_starts[0]
    assert is_quiet(start, hours) == wall_clock_is_quiet(start, hours)


def waking_minutes(from_ms, hours):
    minutes = count(from_ms, MINUTE_MS)
    return (minute for minute in minutes if not wall_clock_is_quiet(minute, hours))


@pytest.mark.parametrize(("zone", "day"), PLACES)
@settings(max_examples=15)
@given(
    quiet=quiet_hours(),
    shift_min=st.integers(-24 * 60, 18 * 60),
    left_min=st.integers(1, 24 * 60),
    stopped_min=st.integers(0, 36 * 60),
)
def test_stopped_clocks_leave_as_many_waking_minutes_as_there_were(
    zone, day, quiet, shift_min, left_min, stopped_min
):
    hours, stop = Hours(zone, *quiet), at(day, "UTC") + shift_min * MINUTE_MS
    restart = stop + stopped_min * MINUTE_MS
    due, moved = (
        next(islice(waking_minutes(start, hours), left_min - 1, None)) + MINUTE_MS
        for start in (stop, restart)
    )
    assert postponed_ms(due, stop, restart, Pace.RELAXED, hours) == moved


@pytest.mark.parametrize(("pace", "hours"), [(Pace.LIVE, LONDON), (Pace.BRISK, Hours())])
def test_where_nights_do_not_count_an_instant_moves_by_the_time_lost(pace, hours):
    due, stop, restart = (at(f"2026-01-05 {time}") for time in ("22:01", "22:00", "23:30"))
    assert postponed_ms(due, stop, restart, pace, hours) == at("2026-01-05 23:31")


def test_an_instant_that_had_passed_when_the_clocks_stopped_stays_in_the_past():
    due, stop, restart = (at(f"2026-01-05 {time}") for time in ("10:00", "12:00", "15:00"))
    assert postponed_ms(due, stop, restart, Pace.BRISK, LONDON) == at("2026-01-05 13:00")


@pytest.mark.parametrize(("zone", "day"), PLACES)
@settings(max_examples=15)
@given(quiet=quiet_hours(), shift_min=st.integers(-24 * 60, 18 * 60))
def test_the_next_morning_is_the_first_waking_minute_after_a_quiet_one(zone, day, quiet, shift_min):
    hours, start = Hours(zone, *quiet), at(day, "UTC") + shift_min * MINUTE_MS
    minutes = range(start, start + 48 * HOUR_MS, MINUTE_MS)
    night = next((minute for minute in minutes if wall_clock_is_quiet(minute, hours)), None)
    assert next_morning_ms(start, hours) == (night and next(waking_minutes(night, hours)))


def test_a_player_with_no_zone_has_no_morning():
    assert next_morning_ms(at("2026-01-05 03:00"), Hours()) is None


@settings(max_examples=60)
@given(
    players=st.lists(st.tuples(st.sampled_from(PLACES), quiet_hours()), min_size=1, max_size=7),
    shift_ms=st.integers(-24 * HOUR_MS, 18 * HOUR_MS),
)
def test_offered_times_suit_everybody_and_none_is_offered_only_if_none_would(players, shift_ms):
    everybody = [Hours(zone, *quiet) for (zone, _), quiet in players]
    start = at(players[0][0][1], "UTC") + shift_ms
    quarter = 15 * MINUTE_MS

    def suits(time):
        span = range(time - 5 * MINUTE_MS, time + 10 * MINUTE_MS, MINUTE_MS)
        return not any(wall_clock_is_quiet(now, hours) for now in span for hours in everybody)

    times = common_waking_times(start, everybody, 4)

    quarters = range(start - start % quarter, start + 7 * 24 * HOUR_MS + 1, quarter)
    possible = [time for time in quarters if time >= start + quarter]
    assert bool(times) == any(map(suits, possible))
    assert all(time in possible and suits(time) for time in times)
    assert all(later - earlier >= 3 * HOUR_MS for earlier, later in pairwise(times))
    assert len(times) <= 4
