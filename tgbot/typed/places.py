"""What the name of a place means, from the gazetteer, the tz database and data/places.txt."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import Final

import msgspec
from babel import Locale
from babel.core import get_global

from tgbot.typed.gazetteer import Kind, Place, name_key, places_called

# A place is not offered beside a namesake that has this many times its people.
_FAR_LARGER: Final = 10


class Name(msgspec.Struct, frozen=True):
    """All the places of one name, and the zones that the name stands for with nothing beside it.

    An everyday word such as "Hope" has no zones: it is a place only with its region beside it.
    """

    places: tuple[Place, ...]
    zones: tuple[str, ...]


class _Row(msgspec.Struct, frozen=True):
    zones: tuple[str, ...]
    country: str | None = None


def look_up(*spellings: str) -> Name | None:
    """A town, region, country, abbreviation or IANA name, which has one of these spellings."""
    keys = list(dict.fromkeys(map(name_key, spellings)))
    places = [place for key in keys for place in places_called(key) if place.kind is not Kind.CODE]
    if row := next(filter(None, map(_listed().get, keys)), None):
        if row.country:
            places.append(Place(Kind.COUNTRY, row.country, 0, row.zones))
        return Name(tuple(places), row.zones)
    if not places:
        return None
    countries = [place for place in places if place.kind is Kind.COUNTRY]
    meant = countries or [place for place in places if place.weight]
    return Name(tuple(places), likely_zones(meant))


def look_up_code(letters: str) -> Name | None:
    """The regions and the country that go by these letters: "CA" is California and Canada."""
    places = [place for place in places_called(name_key(letters)) if place.kind is Kind.CODE]
    return Name(tuple(places), zones_of(places)) if places else None


def likely_zones(places: Sequence[Place]) -> tuple[str, ...]:
    """The zones of the largest place, and of those that are not far smaller."""
    most = max((place.weight for place in places), default=0)
    return zones_of(place for place in places if place.weight * _FAR_LARGER >= most)


def zones_of(places: Iterable[Place]) -> tuple[str, ...]:
    """The zones of all the places, the largest first."""
    zones: list[str] = []
    for place in sorted(places, key=lambda place: -place.weight):
        chosen = _listed().get(f"@{place.area}") if place.kind is not Kind.TOWN else None
        zones += chosen.zones if chosen else place.zones
    return tuple(dict.fromkeys(zones))


def is_listed(name: str) -> bool:
    return name_key(name) in _listed()


def city_of(zone: str, locale: Locale) -> str:
    """The city that gives an IANA zone its name."""
    city: str | None = locale.time_zones.get(zone, {}).get("city")
    return city or zone.rpartition("/")[2].replace("_", " ")


@cache
def iana_names() -> frozenset[str]:
    """Every name in the tz database but "Factory", which is a placeholder."""
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split()) - {"Factory"}


@cache
def _listed() -> dict[str, _Row]:
    """IANA names and the names in places.txt by their keys, and its countries as "@US"."""
    current = {line.split("\t")[2] for line in _lines("tzdata.zoneinfo", "zone.tab")}
    renamed = get_global("zone_aliases")
    # Former names, such as Asia/Calcutta, give the present one. Those under Etc/ are offsets.
    rows = {
        name_key(name): _Row((name if name in current else renamed.get(name, name),))
        for name in iana_names()
        if "/" in name and not name.startswith("Etc/")
    }
    for line in _lines("tgbot.typed", "data/places.txt"):
        zones, _, listed = line.partition(":")
        names = [name.strip() for name in listed.split(",")]
        row = _Row(tuple(zones.split()), names[0][1:] if names[0].startswith("@") else None)
        rows |= {name if name.startswith("@") else name_key(name): row for name in names}
    return rows


def _lines(package: str, file_name: str) -> list[str]:
    lines = files(package).joinpath(file_name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
