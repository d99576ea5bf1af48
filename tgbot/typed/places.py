"""The names of places, and the time zones that each may stand for.

They come from the tz database, from CLDR in the bot's languages, and from places.txt.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Final

from babel import Locale
from babel.core import get_global

from tgbot.typed.folding import fold

_LANGUAGES: Final = ("en", "fr", "de", "es", "ru")
_SPELT_OUT_UMLAUTS: Final = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def zones_of_place(name: str) -> tuple[str, ...]:
    """The zones of a city, region, country, abbreviation or IANA name, likeliest first."""
    return _index().get(_key(name), ())


def city_of(zone: str, locale: Locale) -> str:
    """The city that gives an IANA zone its name."""
    city: str | None = locale.time_zones.get(zone, {}).get("city")
    return city or _tz_city(zone)


@cache
def iana_names() -> frozenset[str]:
    """Every name in the tz database but "Factory", which is a placeholder."""
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split()) - {"Factory"}


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


def _tz_city(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


@cache
def _index() -> dict[str, tuple[str, ...]]:
    countries: dict[str, list[str]] = defaultdict(list)
    for row in _rows("tzdata.zoneinfo", "zone.tab"):
        country, _, zone, *_ = row.split("\t")
        countries[country].append(zone)
    current = [zone for zones in countries.values() for zone in zones]

    listed: dict[str, tuple[str, ...]] = {}
    for row in _rows("tgbot.typed", "places.txt"):
        zones, _, names = row.partition(":")
        for name in map(str.strip, names.split(",")):
            if name.startswith("@"):
                countries[name[1:]] = zones.split()
            else:
                listed[_key(name)] = tuple(zones.split())

    found: dict[str, dict[str, None]] = defaultdict(dict)
    for name, zone in _standard_names(current, countries):
        for spelling in {name.lower(), name.lower().translate(_SPELT_OUT_UMLAUTS)}:
            found[_key(spelling)][zone] = None
    return {key: tuple(zones) for key, zones in found.items()} | listed


def _standard_names(
    current: list[str], countries: dict[str, list[str]]
) -> Iterator[tuple[str, str]]:
    locales = [Locale(language) for language in _LANGUAGES]
    for country, zones in countries.items():
        for name in {locale.territories.get(country, country) for locale in locales}:
            yield from ((name, zone) for zone in zones)
    for zone in current:
        for name in {zone, _tz_city(zone), *(city_of(zone, locale) for locale in locales)}:
            yield name, zone
    # Former names, such as Asia/Calcutta. Those under Etc/ are offsets, not places.
    renamed = get_global("zone_aliases")
    for name in iana_names().difference(current):
        if "/" in name and not name.startswith("Etc/"):
            yield name, renamed.get(name, name)


def _rows(package: str, file_name: str) -> list[str]:
    lines = files(package).joinpath(file_name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
