from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.pacing import DAY_MS, HOUR_MS, Hours, tzinfo_of
from tgbot.typed.times import QuietFault, quiet_choices, read_quiet, read_time

PARIS = "Europe/Paris"


def at(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=tzinfo_of(PARIS)).timestamp()) * 1000


NOW = at("2026-01-05 15:00")

QUIET = {
    (23 * 60, 8 * 60): [
        *["23:00-08:00", "23-8", "23 − 8", "23 8", "2300-0800", "23.00 – 8.00", "с 23 до 8"],
        *["von 23 bis 8 Uhr", "de 23h à 8h", "de las 23 a las 8", "с 11 вечера до 8 утра"],
    ],
    (23 * 60, 7 * 60): ["11pm to 7am", "From 11 P.M. until 7 A.M.", "11-7am", "11pm-7"],
    (22 * 60, 6 * 60 + 30): ["22h–6h30", "entre 22 h et 6 h 30", "10pm - 6:30am"],
    (0, 8 * 60): ["midnight to 8", "0-8", "24:00-08:00", "12am-8am", "12-8am", "с полуночи до 8"],
    (60, 9 * 60): ["1-9", "1-9am"],
    (9 * 60, 17 * 60): ["9-17", "9am-5pm"],
    (20 * 60, 8 * 60): ["20-8"],
    (0, 0): [
        "off",
        "None",
        "aucune",
        "désactivé",
        "aus",
        "keine",
        "ninguna",
        "Нет",
        "выкл",
        "0-0",
        "«нет»",
    ],
}


@pytest.mark.parametrize(("text", "quiet"), [(t, q) for q, texts in QUIET.items() for t in texts])
def test_quiet_hours_are_read_as_people_write_them(text, quiet):
    assert read_quiet(text) == quiet


AS_PEOPLE_WRITE = {
    (23 * 60, 7 * 60): [
        *["11p-7a", "11p to 7a", "11P 7A", "с 23-00 до 07-00", "23-00 - 7-00", "23-00 07-00"],
        *["I sleep from 11pm to 7am", "quiet hours: 23-7 please", "from eleven pm to seven am"],
        *["je dors de 23h à 7h", "ne pas déranger entre 23h et 7h", "Ruhezeit von 23 bis 7 Uhr"],
        *["duermo de 11 de la noche a 7 de la mañana", "не беспокоить с 23 до 7", "23h/7h"],
        *["I go to bed at 11pm and get up at 7am", "ложусь в 23, встаю в 7", "nachts 23 bis 7"],
    ],
    (22 * 60 + 30, 6 * 60 + 30): [
        *["10:30p-6:30a", "22-30 до 6-30", "halb elf abends bis halb sieben morgens"],
        *["half past ten at night to 6:30am", "de las 22:30 a las 6 y media"],
    ],
    (0, 0): [
        *["no quiet hours", "turn them off", "I don't need quiet hours", "pas d’heures calmes"],
        *["keine Ruhezeit", "Ruhezeiten ausschalten", "sin descanso", "sin horas de silencio"],
        *["без тихих часов", "тихие часы не нужны", "выключи", "aucune heure calme"],
    ],
}


@pytest.mark.parametrize(
    ("text", "quiet"), [(t, q) for q, texts in AS_PEOPLE_WRITE.items() for t in texts]
)
def test_case_54_quiet_hours_are_taken_in_short_forms_and_in_sentences(text, quiet):
    assert read_quiet(text) == quiet


@pytest.mark.parametrize(
    "text",
    ["no molestar", "ne pas déranger", "quiet hours", "I'm awake 9-17", "don't turn them off"],
)
def test_a_sentence_that_means_something_else_changes_no_quiet_hours(text):
    assert read_quiet(text) is QuietFault.UNREADABLE


@pytest.mark.parametrize("text", ["11-7", "12-8", "10:30-6:30", "8pm-9"])
def test_quiet_hours_that_need_am_or_pm_are_not_guessed(text):
    assert read_quiet(text) is QuietFault.UNREADABLE


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("11-7", [(23, 7), (11, 19)]),
        ("с 11 до 7", [(23, 7), (11, 19)]),
        ("from twelve to eight", [(0, 8), (12, 20)]),
        ("10:30-6:30", [(22.5, 6.5), (10.5, 18.5)]),
        ("9-9", [(21, 9), (9, 21)]),
        ("11:00-07:00", [(23, 7)]),
        *((text, []) for text in ["23-7", "1-9", "20-9", "10-23", "8pm-9", "off", "night"]),
    ],
)
def test_case_54_quiet_hours_that_lack_am_or_pm_give_choices_with_the_night_first(text, hours):
    assert quiet_choices(text) == tuple((start * 60, end * 60) for start, end in hours)


@pytest.mark.parametrize("text", ["", "23", "night", "25-8", "23:60-8", "23-8-9", "13am-8"])
def test_other_text_is_not_quiet_hours(text):
    assert read_quiet(text) is QuietFault.UNREADABLE


@pytest.mark.parametrize("text", ["20-9", "20:00-08:01", "7pm-8am", "08:00-08:00", "11:00-07:00"])
def test_more_than_twelve_quiet_hours_are_too_long(text):
    assert read_quiet(text) is QuietFault.TOO_LONG


TIMES = {
    "2026-01-05 20:00": [
        *["20:00", "8 pm", "at 8PM", "20h", "um 20 Uhr", "a las 8 de la tarde", "в 8 вечера"],
        *["tonight at 8", "today 8", "ce soir à 8h"],
    ],
    "2026-01-06 09:30": [
        *["09:30", "tomorrow 9:30 am", "9:30am, tomorrow", "demain à 9h30", "morgen um 09:30"],
        *["9:30 morgens", "mañana a las 9:30 de la mañana", "завтра в 9:30 утра"],
    ],
    "2026-01-06 00:00": ["midnight", "tonight at 12", "24:00"],
    "2026-01-06 15:00": ["15:00"],
    "2026-01-06 20:00": ["tomorrow 20:00"],
    "2026-01-05 17:00": ["in 2 hours", "dans 2 h", "in 2 Stunden", "en 2 horas", "через 2 часа"],
    "2026-01-05 16:00": ["in an hour", "через час"],
    "2026-01-05 16:30": ["in 90 min", "dans 1h30", "in 1,5 Stunden", "in 1 hour 30 minutes"],
}


@pytest.mark.parametrize(("text", "time"), [(t, w) for w, texts in TIMES.items() for t in texts])
def test_a_typed_time_is_its_next_instant(text, time):
    assert read_time(text, NOW, PARIS) == (at(time),)


def test_a_time_without_am_or_pm_gives_both_soonest_first():
    assert read_time("8:30", NOW, PARIS) == (at("2026-01-05 20:30"), at("2026-01-06 08:30"))
    assert read_time("tomorrow 9:30", NOW, PARIS) == (
        at("2026-01-06 09:30"),
        at("2026-01-06 21:30"),
    )


@pytest.mark.parametrize("text", ["", "soon", "tomorrow", "25:00", "today 14:00", "in 2", "in 0 h"])
def test_what_names_no_coming_time_is_unreadable(text):
    assert read_time(text, NOW, PARIS) == ()


def test_a_time_that_summer_time_skips_is_not_offered():
    assert read_time("tomorrow 02:30", at("2026-03-28 15:00"), PARIS) == ()


def test_a_time_that_winter_time_repeats_is_offered_twice():
    first = at("2026-10-25 02:30")
    assert read_time("02:30", at("2026-10-24 15:00"), PARIS) == (first, first + HOUR_MS)


minutes = st.integers(0, 24 * 60 - 1)
styles = st.sampled_from(["%H:%M", "%Hh%M", "%I:%M %p"])


def written(minute, style):
    return datetime(2026, 1, 1, *divmod(minute, 60)).strftime(style)


@given(minutes, st.integers(1, 24 * 60 - 1), styles, st.sampled_from(["-", " – ", " to ", " до "]))
def test_quiet_hours_read_back_or_are_too_long(start, length, style, word):
    end = (start + length) % 1440
    quiet = read_quiet(written(start, style) + word + written(end, style))
    if length <= 12 * 60:
        assert quiet == (start, end)
    else:
        assert isinstance(quiet, QuietFault)


@given(
    minutes,
    styles,
    st.integers(NOW, NOW + 365 * DAY_MS),
    st.sampled_from([PARIS, "Australia/Lord_Howe", "Pacific/Kiritimati", "UTC-09:30"]),
)
def test_a_typed_time_comes_soon_and_shows_on_the_players_clock(minute, style, now, zone):
    instants = read_time(written(minute, style), now, zone)
    clocks = [datetime.fromtimestamp(instant / 1000, tzinfo_of(zone)) for instant in instants]
    assert minute in [clock.hour * 60 + clock.minute for clock in clocks]
    assert all(now < instant <= now + 2 * DAY_MS for instant in instants)


@given(st.text() | st.from_regex(r"(in )?\d{1,3}(:\d\d|h|pm)?(-\d{1,2}(am)?)?", fullmatch=True))
def test_any_text_gives_a_fault_or_something_that_can_be_stored(text):
    quiet = read_quiet(text)
    assert isinstance(quiet, QuietFault) or Hours("UTC", *quiet)
    for start, end in quiet_choices(text):
        assert read_quiet(f"{written(start, '%H:%M')}-{written(end, '%H:%M')}") == (start, end)
    assert all(instant > NOW for instant in read_time(text, NOW, PARIS))
