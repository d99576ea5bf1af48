"""Where somebody says that they are: "Dayton, Ohio", "je suis à Paris", "в Москве" or a flag.

Commas and prepositions divide the text into parts. Each part is read from left to right, always
taking the longest run of words that is a name. The names then narrow each other down: "Ohio" leaves
one of the Daytons. Words that are neither a name nor in data/place_words.toml are borne only where
they could be a village or a county, so that other talk is not taken for a place.
"""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import chain, zip_longest
from typing import Final

import regex

from engine.pacing import DAY_MS, utc_offset_ms
from tgbot.typed.folding import fold
from tgbot.typed.gazetteer import WORD, Kind
from tgbot.typed.places import Name, is_listed, likely_zones, look_up, look_up_code, zones_of
from tgbot.typed.russian_cases import dictionary_forms

_MOST_WORDS: Final = 16
_MOST_WORDS_IN_A_NAME: Final = 6
_MOST_UNKNOWN_WORDS: Final = 2

_BREAK: Final = r"[,;:/()!?\n]|\s[-–—]\s"
# A country's flag is two letters of an alphabet of its own. Those of England, Scotland and Wales
# are a black flag followed by invisible letters.
_FLAG: Final = r"([🇦-🇿]{2}|🏴\U000e0067\U000e0062)"
_FLAG_LETTERS: Final = {ord("🇦") + index: ord("A") + index for index in range(26)}
# French makes one word of a preposition and a name's article: "au Havre".
_HIDDEN_ARTICLES: Final = {"au": "le", "du": "le", "aux": "les"}


@dataclass(slots=True)
class _Part:
    """What stands between two commas or prepositions."""

    names: list[Name] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)


def zones_named_in(text: str, now_ms: int) -> tuple[str, ...]:
    """The zones of the place that the text names, likeliest first."""
    words = WORD.findall(text)
    if len(words) > _MOST_WORDS:
        return ()
    # These may have a break inside: "Europe/Paris", "Cocos (Keeling) Islands".
    whole = None if regex.search(_FLAG, text) else look_up(text)
    if whole and (is_listed(text) or any(place.kind is Kind.COUNTRY for place in whole.places)):
        return whole.zones

    parts = _parts(text)
    names = [name for part in parts if not part.unknown for name in part.names]
    unknown = [word for part in parts for word in part.unknown]
    # Words with a capital are not counted, since a village's name may be long.
    talk = [word for word in unknown if not word.istitle()]
    if len(talk) > _MOST_UNKNOWN_WORDS or any(_is(word, "negations") for word in unknown):
        return ()
    if not names:
        return () if unknown else _zones_among_framing(words)

    if unknown and not parts[0].unknown:
        # "Reading, Berkshire": there is no telling which of the towns the county holds.
        if talk:
            return ()
        if len(names) == 1 and names[0].zones:
            return tuple(dict.fromkeys(names[0].zones + zones_of(names[0].places)))
    return _narrowed(names, now_ms)


def is_framing(text: str) -> bool:
    """Whether the text holds only words that say nothing about a place, such as "I'm in"."""
    return all(_is(word, "framing") or _is(word, "prepositions") for word in WORD.findall(text))


def year_of_offsets(zone: str, now_ms: int) -> tuple[int, ...]:
    """Equal for zones that keep the same time all through the coming year."""
    return tuple(utc_offset_ms(now_ms + week * 7 * DAY_MS, zone) for week in range(53))


def _zones_among_framing(words: list[str]) -> tuple[str, ...]:
    """The zones of "I'm in LA" and "est time", but none for "je suis là" or "c'est"."""
    english = not {"in", "time"}.isdisjoint(map(fold, words))
    for word in words:
        if (english or word.isupper()) and is_listed(word) and (name := look_up(word)):
            return name.zones
    return ()


def _parts(text: str) -> list[_Part]:
    # Russian declines a name after a preposition.
    declined = any(_is(word, "prepositions") and not word.isascii() for word in WORD.findall(text))
    parts: list[_Part] = []
    for index, piece in enumerate(regex.split(_FLAG, text)):
        if index % 2 == 0:
            for clause in regex.split(_BREAK, piece):
                _read_clause(WORD.findall(clause), parts, declined=declined)
        elif code := look_up_code("GB" if "🏴" in piece else piece.translate(_FLAG_LETTERS)):
            countries = tuple(place for place in code.places if "." not in place.area)
            parts.append(_Part([Name(countries, zones_of(countries))]))
    return [part for part in parts if part.names or part.unknown]


def _read_clause(words: list[str], parts: list[_Part], *, declined: bool) -> None:
    """Add the parts of a text with no comma in it to those that came before."""
    parts.append(_Part())
    at = 0
    while at < len(words):
        word = words[at]
        name, end = _longest_name(words, at, declined=declined)
        if name and _is(word, "prepositions"):
            # "à Roma" is not Aroma, though "De Kalb" is De Kalb.
            name = None if _longest_name(words, at + 1, declined=declined)[1] >= end else name
        if end <= at + 1:
            name = (
                _code(word, parts, alone=len(words) == 1, named=bool(name and name.zones)) or name
            )

        if name and (name.zones or not _is(word, "negations")):
            parts[-1].names.append(name)
        elif _is(word, "prepositions"):
            parts.append(_Part())
        elif not (_is(word, "framing") or word.isdigit()):
            parts[-1].unknown.append(word)
        at = max(end, at + 1) if name else at + 1


def _longest_name(words: list[str], start: int, *, declined: bool) -> tuple[Name | None, int]:
    """The name that starts at this word, and where it ends."""
    article = _HIDDEN_ARTICLES.get(fold(words[start - 1])) if start else None
    for end in range(min(len(words), start + _MOST_WORDS_IN_A_NAME), start, -1):
        run = " ".join(words[start:end])
        if is_framing(run) and not (end - start > 1 and is_listed(run)):
            continue
        spellings = (
            dictionary_forms([fold(word) for word in words[start:end]]) if declined else [run]
        )
        if name := (article and look_up(f"{article} {run}")) or look_up(*spellings):
            return name, end
    return None, start


def _code(word: str, parts: list[_Part], *, alone: bool, named: bool) -> Name | None:
    """The word as a region's or country's letters, if it fits the name before it or looks it."""
    code = look_up_code(word)
    if code is None:
        return None
    before = [part for part in parts if part.names or part.unknown]
    towns = before[-1].names[-1].places if before and before[-1].names else ()
    if any(area.holds(town) for area in code.places for town in towns):
        # In "Paris in Texas" and "Santiago de Chile" a name is still to come.
        return code if alone or word.isupper() or not _is(word, "prepositions") else None
    if not word.isupper():
        return None
    if before and alone:
        return code
    return None if named or is_framing(word) or _is(word, "negations") else code


def _narrowed(names: Sequence[Name], now_ms: int) -> tuple[str, ...]:
    if len(names) == 1:
        return names[0].zones
    for index, name in enumerate(names):
        others = [*names[:index], *names[index + 1 :]]
        inside = [
            place
            for place in name.places
            if all(any(area.holds(place) for area in other.places) for other in others)
        ]
        if inside:
            return likely_zones([place for place in inside if place.kind is Kind.TOWN] or inside)

    # None lies in the others. "Portland, Pacific time" at least agrees on a time.
    meant = [name.zones for name in names if name.zones]
    times = [{year_of_offsets(zone, now_ms) for zone in zones} for zones in meant]
    in_turn = [zone for zone in chain(*zip_longest(*meant)) if zone]
    agreed = [zone for zone in in_turn if all(year_of_offsets(zone, now_ms) in t for t in times)]
    return tuple(agreed or in_turn)


def _is(word: str, kind: str) -> bool:
    return fold(word) in _vocabulary()[kind]


@cache
def _vocabulary() -> dict[str, frozenset[str]]:
    text = files("tgbot.typed").joinpath("data", "place_words.toml").read_text("utf-8")
    return {
        kind: frozenset(map(fold, words.split())) for kind, words in tomllib.loads(text).items()
    }
