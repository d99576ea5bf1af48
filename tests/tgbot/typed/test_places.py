import gzip
from collections import Counter
from datetime import UTC, datetime
from importlib.resources import files

import pytest
from babel import Locale

from engine.pacing import DAY_MS, utc_offset_ms
from tgbot.screens.language import LANGUAGES
from tgbot.typed.gazetteer import FILE_NAME, name_key, places_called
from tgbot.typed.zones import is_zone, read_zone

NOON = int(datetime(2026, 1, 5, 12, tzinfo=UTC).timestamp()) * 1000


def clocks(zones):
    """Zones that agree in winter and in summer are the same answer."""
    return [[utc_offset_ms(at, zone) for at in (NOON, NOON + 180 * DAY_MS)] for zone in zones]


def pairs(table):
    return [(text, zones.split()) for zones, texts in table.items() for text in texts]


IN_A_REGION = {
    "America/New_York": [
        *["Dayton, Ohio", "dayton oh", "Portland, ME", "Portland Maine", "Athens, Georgia"],
        *["St. Petersburg, FL", "Naples, Floride", "Vienna, Virginia, USA", "Дейтон, штат Огайо"],
        *["Cambridge, MA 02139", "Washington, D.C.", "Brooklyn, NYC", "Knoxville, Tennessee"],
    ],
    "America/Chicago": [
        *["Dayton, Texas", "Paris, Texas", "Paris in Texas", "Birmingham (Alabama)"],
        *["Pensacola, Florida", "New Orleans, LA", "Gary, IN", "USA, Illinois, Springfield"],
    ],
    "America/Denver": ["El Paso, TX", "Aurora, Colorado"],
    "America/Los_Angeles": ["Los Angeles, CA", "LA, California", "Moscow, Idaho", "Vancouver WA"],
    "America/Toronto": ["London, Ontario", "London, ON", "London, Canada", "Laval, Québec"],
    "America/Caracas": ["Barcelona, Venezuela", "Valencia, Carabobo"],
    "America/Santiago": ["Los Ángeles, Chile"],
    "Europe/London": ["Perth, Scotland", "Halifax, UK", "Guildford, Surrey"],
    "Europe/Berlin": ["Freiburg, Baden-Württemberg", "Córdoba, Andalucía", "Brest, Bretagne"],
    "Asia/Yekaterinburg": ["Троицк, Челябинская область", "Россия, Пермь"],
}
IN_A_SENTENCE = {
    "Europe/Paris": [
        *["je suis à Paris", "J’habite près de Clermont-Ferrand", "au Havre", "heure de Paris"],
        *["ich wohne in Osnabrück", "aus der Schweiz", "deutsche Zeit", "estoy en Gijón"],
        *["Hi! I'm in Saint-Étienne, thanks", "St Etienne", "в Германии", "Berlin (UTC+1)"],
    ],
    "Europe/Moscow": [
        *["в Москве", "я из Москвы", "живу в Нижнем Новгороде", "в Ростове-на-Дону", "в Орле"],
        *["в Набережных Челнах", "по московскому времени", "в Питере", "под Тверью", "в Химках"],
        "в Московской области",
    ],
    "Asia/Krasnoyarsk": ["я сейчас в Красноярске", "Красноярский край"],
    "America/Mexico_City": ["vivo en la Ciudad de México", "estoy en la CDMX"],
    "America/Los_Angeles": ["I'm in LA", "I live near Spokane", "my time zone is Pacific"],
    "America/Cancun": ["estoy en Cancún"],
    "America/Chicago": ["Chicago suburbs"],
    "UTC+02:00": ["my timezone is UTC+2", "it's 14:00 here", "у меня сейчас 14:00", "-1 от Москвы"],
}
FLAGS = {
    "Asia/Tokyo": ["🇯🇵", "🇯🇵🇯🇵", "Tokyo 🇯🇵", "I'm in 🇯🇵!"],
    "Europe/London": ["🇬🇧", "🏴󠁧󠁢󠁳󠁣󠁴󠁿"],
    "Europe/Madrid Atlantic/Canary": ["🇪🇸"],
    "America/Argentina/Cordoba": ["Córdoba 🇦🇷", "🇦🇷Córdoba"],
}


@pytest.mark.parametrize(("text", "zones"), pairs(IN_A_REGION))
def test_case_53_a_region_decides_between_towns_of_one_name(text, zones):
    assert clocks(read_zone(text, NOON)) == clocks(zones)


@pytest.mark.parametrize(("text", "zones"), pairs(IN_A_SENTENCE))
def test_case_53_a_place_is_found_in_a_sentence(text, zones):
    assert clocks(read_zone(text, NOON)) == clocks(zones)


@pytest.mark.parametrize(("text", "zones"), pairs(FLAGS))
def test_case_53_a_flag_is_its_country(text, zones):
    assert clocks(read_zone(text, NOON)) == clocks(zones)


@pytest.mark.parametrize(
    ("text", "zones"),
    [
        ("Springfield", "America/Chicago America/New_York America/Los_Angeles"),
        ("Halifax", "America/Halifax Europe/London"),
        ("Columbia, USA", "America/New_York America/Chicago"),
        ("Reading, Berkshire", "Europe/London America/New_York America/Los_Angeles"),
        ("Berlin or Tokyo", "Europe/Berlin Asia/Tokyo"),
    ],
)
def test_towns_that_nothing_decides_between_are_all_offered(text, zones):
    assert sorted(clocks(read_zone(text, NOON))) == sorted(clocks(zones.split()))


@pytest.mark.parametrize(
    ("text", "zones"),
    pairs(
        {
            "Europe/Paris": ["Paris", "Cologne", "Rome"],
            "Europe/London": ["London"],
            "Europe/Moscow": ["Moscow"],
            "America/Los_Angeles": ["Los Angeles"],
        }
    ),
)
def test_a_town_far_larger_than_its_namesakes_is_taken(text, zones):
    assert clocks(read_zone(text, NOON)) == clocks(zones)


@pytest.mark.parametrize(
    ("text", "zones"),
    pairs(
        {
            "Europe/Berlin": ["Kleinkleckersdorf, Bayern", "un petit village en France"],
            "America/Chicago": ["Hicksburg, IA", "a farm in Iowa"],
        }
    ),
)
def test_a_village_too_small_to_be_known_has_the_zone_of_its_region(text, zones):
    assert clocks(read_zone(text, NOON)) == clocks(zones)


def test_a_town_and_a_country_that_disagree_are_both_offered():
    assert {"Europe/Berlin", "Europe/Moscow"} <= set(
        read_zone("from Russia, living in Hamburg", NOON)
    )


@pytest.mark.parametrize(
    "text",
    [
        *["ok", "OK", "Hi", "hola", "merci", "danke", "да", "sí", "je suis là", "I am in", "best"],
        *["I'm not in Paris", "no estoy en Madrid", "я не в Москве", "I love France", "New Oslo"],
        *["nice, see you later", "I once lost my shoes in Rome", "thanks, ok", "north", "🇪🇺", "🏳️"],
    ],
)
def test_talk_that_does_not_say_where_somebody_is_gives_no_zone(text):
    assert read_zone(text, NOON) == ()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_country_with_a_zone_is_known_by_its_name_and_its_flag(language):
    table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8").splitlines()
    for country in {row[:2] for row in table if not row.startswith("#")}:
        flag = "".join(chr(ord("🇦") + ord(letter) - ord("A")) for letter in country)
        assert read_zone(flag, NOON), country
        assert read_zone(Locale(language).territories[country], NOON), country


def test_the_gazetteer_is_sorted_has_only_real_zones_and_comes_with_its_licence():
    data = files("tgbot.typed").joinpath("data")
    zones, *rows = gzip.decompress(data.joinpath(FILE_NAME).read_bytes()).decode().splitlines()
    assert all(map(is_zone, zones.split("\t")))
    assert rows == sorted(rows)
    counts = list(Counter(row.partition("\t")[0] for row in rows).items())
    for key, count in [*counts[::200], counts[-1]]:
        assert name_key(key) == key and len(places_called(key)) == count
    assert places_called("") == places_called("\U0010ffff") == []
    licence = data.joinpath("LICENSE").read_text("utf-8")
    assert "GeoNames" in licence and "Attribution 4.0" in licence
