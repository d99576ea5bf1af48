from datetime import date, datetime, timedelta

import pytest
from babel.dates import format_datetime
from hypothesis import given
from hypothesis import strategies as st

from engine.pacing import DAY_MS, HOUR_MS, tzinfo_of
from tests.tgbot.typed.test_times import PARIS, TIMES, at
from tgbot.screens.language import LANGUAGES
from tgbot.typed.starts import StartFault, read_start

# A Tuesday.
NOW = at("2027-01-05 15:00")


def pairs(table):
    return [(text, meaning) for meaning, texts in table.items() for text in texts]


def instants(times):
    return tuple(at(f"2027-{time}") for time in times.split(", "))


ONE_READING = {
    "01-08 19:00": [
        *["Friday 19:00", "fri 7pm", "7 PM on Friday", "this Friday evening at 7", "Fri. @ 7p"],
        *["how about friday at seven pm?", "vendredi 19h", "ven. à 19 h 00", "vendredi soir à 7h"],
        *["Freitag 19 Uhr", "am Freitag um 19.00", "Freitagabend um 7", "Fr 19 Uhr"],
        *["el viernes a las 7 de la tarde", "viernes por la tarde a las siete", "viernes 8 19:00"],
        *["в пятницу в 19:00", "пт 19-00", "давай в пятницу в 7 вечера", "пятница 19 00"],
        *["in 3 days at 7pm", "через три дня в 19:00", "Friday 18:00 UTC", "пт 21:00 по мск"],
        "Friday 1pm New York time",
    ],
    "01-11 19:00": [
        *["11 Jan 7pm", "Jan 11th, 7pm", "7pm on the 11th of January", "Monday 11 Jan 2027 19:00"],
        *["2027-01-11 19:00", "2027-01-11T19:00:00", "11/1 19:00", "1/11 7pm", "11.01.27 19.00"],
        *["le 11 janvier à 19h", "lundi 11 19h", "am 11. Januar um 19 Uhr", "Mo, 11.1., 19 Uhr"],
        *["el 11 de enero a las 19:00", "11 января в 19:00", "11-го в 19", "the 11th at 7pm"],
        *["next Monday 7pm", "11 Jan 1900", "11jan 19h"],
    ],
    "01-07 18:00": ["Do 18 Uhr", "let's do thurs 6pm", "Thursday: 18:00 🎉", "Do. ab 18 Uhr"],
    "01-08 07:00": ["7 am Friday", "Freitagmorgen um 7", "в пятницу утром в 7"],
    "01-15 19:00": ["Friday next week 7pm", "nächste Woche Freitag 19 Uhr", "vendredi 15 à 19h"],
    "01-22 19:00": ["Freitag in zwei Wochen um 19 Uhr"],
    "01-06 20:00": ["tomorrow 8pm", "demain soir 20h", "morgen Abend um acht", "¿mañana 20:00?"],
    "01-06 09:00": ["mañana por la mañana a las 9", "morgen früh um 9", "tomorrow morning at 9"],
    "01-07 19:30": ["übermorgen abends halb acht", "pasado mañana a las 7 y media de la tarde"],
    "01-08 15:00": ["in 3 days", "dans 3 jours", "in drei Tagen", "en 3 días", "через 3 дня"],
    "01-12 15:00": ["in a week", "через неделю", "Tuesday 15:00", "dans sept jours"],
    "01-05 15:30": ["in half an hour", "через полчаса", "in thirty minutes"],
    "01-05 19:00": ["Tuesday 19:00", "mar 19h", "19.00", "ce soir à sept heures"],
    "02-01 19:00": ["le 1er à 19h", "le premier février à 19h", "can we do Feb 1 7pm"],
    "03-06 23:59": ["6 March 23:59"],
}
SEVERAL_READINGS = {
    "01-08 07:00, 01-08 19:00": ["Friday at 7", "um 7 Uhr am Freitag", "el viernes a las 7"],
    "02-03 19:00, 03-02 19:00": ["3/2 19:00", "7pm 02-03-2027"],
    "01-08 19:00, 01-15 19:00": ["next Friday 7pm", "vendredi prochain à 19h"],
    "01-08 00:00, 01-09 00:00": ["Friday midnight", "Friday 00:00"],
    "01-08 12:00, 01-09 00:00": ["Friday at 12"],
    "01-08 01:00, 01-09 01:00": ["Friday night at 1"],
}
FAULTS = {
    StartFault.PAST: [
        *["today 14:00", "yesterday 8pm", "4 Jan 19:00", "31.12. 20 Uhr", "last Friday 7pm"],
        *["2026-01-11 19:00", "5 января в 15:00", "4 Jan"],
    ],
    StartFault.TOO_FAR: [
        "7 March 00:01",
        "in 61 days",
        "in 3 months",
        "через 3 месяца",
        "11 Jan 2030 7pm",
        "1 May",
    ],
    StartFault.NO_TIME_OF_DAY: [
        *["Friday", "tomorrow", "11 Jan", "11 Jan 2027", "3/2", "15.01", "vendredi 15", "tonight"],
        *["Freitagabend", "в пятницу", "el 11 de enero", "2027-01-11", "Friday in 2 weeks"],
    ],
    StartFault.WRONG_WEEKDAY: ["Friday 11 Jan 7pm", "jeudi 15 à 19h", "tomorrow Friday 19:00"],
    StartFault.NO_SUCH_DATE: ["30 Feb 19:00", "29.02. 19 Uhr", "13/13 7pm", "2027-02-31 19:00"],
    StartFault.UNREADABLE: [
        *["", "soon", "the", "Friday 25:00", "Friday or Saturday 7pm", "not Friday 7pm", "in 2"],
        *["Friday 7pm pizza", "next 7pm", "every Friday 19:00", "Friday 19:00 " * 10],
    ],
}


@pytest.mark.parametrize(("text", "times"), pairs(ONE_READING) + pairs(SEVERAL_READINGS))
def test_a_start_is_read_as_people_type_it(text, times):
    assert read_start(text, NOW, PARIS) == instants(times)


@pytest.mark.parametrize(("text", "fault"), pairs(FAULTS))
def test_a_start_that_cannot_be_gives_its_reason(text, fault):
    assert read_start(text, NOW, PARIS) is fault


@pytest.mark.parametrize(("text", "time"), pairs(TIMES))
def test_what_read_time_takes_means_the_same(text, time):
    assert read_start(text, at("2026-01-05 15:00"), PARIS) == (at(time),)


def test_day_and_month_may_change_places_only_where_both_dates_are_in_reach():
    assert read_start("3/4 7pm", at("2027-03-01 12:00"), PARIS) == instants(
        "03-04 19:00, 04-03 19:00"
    )
    assert read_start("3/4 7pm", at("2027-03-10 12:00"), PARIS) == instants("04-03 19:00")


def test_a_date_in_january_typed_in_december_is_next_years():
    assert read_start("2 Jan 7pm", at("2026-12-20 12:00"), PARIS) == instants("01-02 19:00")


@pytest.mark.parametrize("text", ["11 sept 19h", "Sept 11 7pm", "onze sept. à sept heures du soir"])
def test_sept_is_a_month_beside_a_number(text):
    assert read_start(text, at("2027-09-01 12:00"), PARIS) == instants("09-11 19:00")


def test_today_is_the_day_on_the_typists_own_calendar():
    # It is already Wednesday in Auckland, twelve hours ahead of Paris.
    assert read_start("tomorrow 19:00", NOW, "Pacific/Auckland") == instants("01-07 07:00")


def test_a_start_beyond_a_change_of_summer_time_keeps_its_place_on_the_clock():
    friday = at("2027-03-26 15:00")
    assert read_start("in 3 days", friday, PARIS) == (friday + 3 * DAY_MS - HOUR_MS,)
    assert read_start("Sunday 15:00", friday, PARIS) == (friday + 2 * DAY_MS - HOUR_MS,)
    assert read_start("in 48 hours", friday, PARIS) == (friday + 2 * DAY_MS,)


def test_a_time_that_summer_time_skips_is_refused_unless_it_was_not_typed():
    assert read_start("Sunday 02:30", at("2027-03-26 15:00"), PARIS) is StartFault.SKIPPED_TIME
    assert read_start("Sunday 02:30", at("2027-03-28 15:00"), PARIS) == instants("04-04 02:30")
    assert read_start("in 2 days", at("2027-03-26 02:30"), PARIS) == instants("03-28 03:30")


def test_a_time_that_winter_time_repeats_is_offered_twice():
    first = at("2027-10-31 02:30")
    assert read_start("31 Oct 02:30", at("2027-10-20 15:00"), PARIS) == (first, first + HOUR_MS)


@given(
    today=st.dates(date(2026, 1, 1), date(2029, 1, 1)),
    days=st.integers(1, 60),
    minute=st.integers(4 * 60, 24 * 60 - 1),
    language=st.sampled_from(list(LANGUAGES)),
    style=st.sampled_from(
        ["EEEE d MMMM HH:mm", "EEE, d MMM y HH:mm", "MMM d, HH:mm", "HH:mm dd.MM.yy", "M/d HH:mm"]
    ),
    zone=st.sampled_from([PARIS, "America/Santiago", "Australia/Lord_Howe", "UTC-09:30"]),
)
def test_any_day_in_reach_reads_back_in_any_language(today, days, minute, language, style, zone):
    now = datetime(today.year, today.month, today.day, 12, tzinfo=tzinfo_of(zone))
    start = (now + timedelta(days)).replace(hour=minute // 60, minute=minute % 60)
    text = format_datetime(start.replace(tzinfo=None), style, locale=language)
    assert start.timestamp() * 1000 in read_start(text, int(now.timestamp()) * 1000, zone), text


pieces = st.sampled_from(
    [
        *["fri", "mar", "next", "last", "in", "days", "weeks", "months", "at", "the", "UTC", "pm"],
        *["7", "0", "12", "31", "999", "19:00", "3/4", "29.02", "0000-01-01", "9999-12-31", "2099"],
        *["Jan", "tonight", "midnight", "tomorrow"],
    ]
)


@given(st.text() | st.lists(pieces, max_size=5).map(" ".join))
def test_any_text_gives_a_fault_or_a_few_coming_instants_in_order(text):
    start = read_start(text, NOW, PARIS)
    if not isinstance(start, StartFault):
        assert 0 < len(start) <= 8 and list(start) == sorted(set(start))
        assert start[0] > NOW and start[-1] < NOW + 62 * DAY_MS
