from datetime import UTC, datetime
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.pacing import DAY_MS, MINUTE_MS, tzinfo_of, utc_offset_ms
from tgbot.typed.places import iana_names
from tgbot.typed.zones import is_zone, read_zone, zone_label

NOON = int(datetime(2026, 1, 5, 12, tzinfo=UTC).timestamp()) * 1000
PLACE_ZONES = sorted(name for name in iana_names() if "/" in name)

CERTAIN = {
    "Asia/Tokyo": ["Tokyo", " TOKYO! ", "Токио", "Tokio", "Japon", "JST", "I'm in Tokyo"],
    "America/New_York": ["new york", "NewYork", "Nueva York", "нью йорк", "EST", "US/Eastern"],
    "America/Sao_Paulo": ["São Paulo", "sao paulo", "Sa\u0303o\u00a0Paulo", "Rio de Janeiro"],
    "Asia/Kolkata": ["Asia/Kolkata", "asia/calcutta", "Mumbai", "Delhi", "India", "Indien"],
    "America/Los_Angeles": ["San Francisco", "PST", "Pacific Standard Time", "Portland, Oregon"],
    "Europe/Berlin": ["Munich", "München", "Muenchen", "Germany", "Allemagne", "CET"],
    "Europe/Moscow": ["Санкт-Петербург", "г. Москва", "мск", "St. Petersburg, Russia"],
    "Europe/Madrid": ["Barcelona", "Córdoba, España"],
    "Europe/London": ["Londres", "UK", "London UK", "london time"],
    "Europe/Vienna": ["Wien", "Österreich", "Oesterreich"],
    "Europe/Kyiv": ["Kyiv", "Kiev", "Киев", "Ukraine"],
    "Asia/Shanghai": ["Beijing", "China"],
    "America/Chicago": ["Austin, Texas"],
    "America/Argentina/Buenos_Aires": ["Argentina"],
    "UTC+05:30": ["UTC+5:30", "utc + 05:30", "+0530", "GMT+5.5", "+5.30", "+5h30", "17:30"],
    "UTC-03:00": ["GMT-3", "GMT−3", "UTC – 3", "-3", "(UTC-03:00)", "Etc/GMT+3", "9 am", "09:02"],
    "UTC+02:00": ["+2", "＋２", "14:00", "13:57", "2:00 pm", "2 P.M.", "14h", "14.05 Uhr"],
    "UTC+05:45": ["+5:45", "17h45"],
    "UTC+05:00": ["МСК+2", "5 вечера"],
    "UTC+10:00": ["+10", "UTC+1000"],
    "UTC": ["UTC", "+0", "GMT-0", "noon"],
}


@pytest.mark.parametrize(("text", "zone"), [(t, z) for z, texts in CERTAIN.items() for t in texts])
def test_what_can_mean_one_zone_gives_that_zone(text, zone):
    assert read_zone(text, NOON) == (zone,)


@pytest.mark.parametrize(
    ("text", "zones"),
    [
        ("IST", "Asia/Kolkata Asia/Jerusalem Europe/Dublin"),
        ("GMT", "Europe/London UTC"),
        ("Texas", "America/Chicago America/Denver"),
        ("Georgia", "Asia/Tbilisi America/New_York"),
        ("España", "Europe/Madrid Atlantic/Canary"),
        ("UTC 3", "UTC+03:00 UTC-03:00"),
        ("9:00", "UTC-03:00 UTC+09:00"),
        ("02:00", "UTC-10:00 UTC+14:00"),
        ("17:37", "UTC+05:30 UTC+05:45"),
        ("14:25", "UTC+02:00 UTC+03:00"),
    ],
)
def test_what_can_mean_several_zones_gives_choices(text, zones):
    assert read_zone(text, NOON) == tuple(zones.split())


@pytest.mark.parametrize("text", ["USA", "u.s.a.", "États-Unis", "США", "the United States"])
def test_a_wide_country_offers_its_most_populous_zones_first(text):
    assert read_zone(text, NOON)[:3] == (
        "America/New_York",
        "America/Chicago",
        "America/Los_Angeles",
    )


@pytest.mark.parametrize(
    "text",
    ["", "?", "no", "thanks", "2", "24", "+15", "UTC+5:07", "25:00", "14 am", "🌍"],
)
def test_anything_else_is_unreadable(text):
    assert read_zone(text, NOON) == ()


@pytest.mark.parametrize(
    "name", ["", "Europe", "asia/tokyo", "../UTC", "zone.tab", "UTC+99:00", "UTC+5", "UTC\n"]
)
def test_made_up_button_data_is_no_zone(name):
    assert not is_zone(name)


@pytest.mark.parametrize(
    ("zone", "language", "label"),
    [
        ("Asia/Tokyo", "en", "Tokyo (UTC+9)"),
        ("Asia/Tokyo", "ru", "Токио (UTC+9)"),
        ("Europe/London", "fr-CA", "Londres (UTC)"),
        ("America/Sao_Paulo", "zz", "São Paulo (UTC−3)"),
        ("America/New_York", "", "New York (UTC−5)"),
        ("UTC-03:30", "de", "UTC−3:30"),
    ],
)
def test_a_label_names_the_city_and_the_offset(zone, language, label):
    assert zone_label(zone, language, NOON) == label


def test_a_label_follows_summer_time():
    assert zone_label("Europe/Paris", "en", NOON + 180 * DAY_MS) == "Paris (UTC+2)"


def test_every_listed_name_gives_the_zones_of_its_own_row():
    for row in files("tgbot.typed").joinpath("data/places.txt").read_text("utf-8").splitlines():
        if row and not row.startswith("#"):
            zones, names = row.split(":")
            assert all(map(is_zone, zones.split()))
            for name in names.split(","):
                if "@" not in name:
                    found = read_zone(name, NOON)
                    assert found[0] == zones.split()[0], name
                    assert set(found) <= set(zones.split()), name


def test_every_iana_name_gives_one_zone_that_keeps_its_time_and_fits_a_button():
    for name in PLACE_ZONES:
        if not name.startswith("Etc/") or name[-1].isdigit():
            (zone,) = read_zone(name, NOON)
            assert is_zone(zone) and len(zone.encode()) <= 40
            assert utc_offset_ms(NOON, zone) == utc_offset_ms(NOON, name), name


@given(
    zone=st.sampled_from([name for name in PLACE_ZONES if not name.startswith("Etc/")]),
    now=st.integers(NOON, NOON + 365 * DAY_MS),
    error_min=st.integers(-5, 5),
    style=st.sampled_from(["%H:%M", "%Hh%M", "%I:%M %p"]),
)
def test_anybody_who_types_their_present_time_is_offered_their_offset(zone, now, error_min, style):
    clock = datetime.fromtimestamp((now + error_min * MINUTE_MS) // 1000, tzinfo_of(zone))
    offered = read_zone(clock.strftime(style), now)
    assert utc_offset_ms(now, zone) in [utc_offset_ms(now, choice) for choice in offered]


@given(st.text() | st.from_regex(r"(UTC|мск)?[-+−]?\d{1,3}[:.h]?\d{0,2}( pm)?", fullmatch=True))
def test_any_text_gives_a_few_distinct_zones_that_can_be_stored_and_shown(text):
    zones = read_zone(text, NOON)
    assert len(set(zones)) == len(zones) <= 8
    assert all(is_zone(zone) and "UTC" in zone_label(zone, "en", NOON) for zone in zones)
