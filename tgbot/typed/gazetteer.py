"""Towns, regions and countries by name, from the file that scripts/make_gazetteer.py writes.

The file's first line lists the zones. Every other line is one name of one place, with tabs between
its fields: the name's key, the kind, the area, the weight, and the zones' numbers. Those lines are
sorted, so they are searched as they lie in one bytes object, and nothing is parsed on loading.
"""

import gzip
from bisect import bisect_left
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Final

import msgspec
import regex

from tgbot.typed.folding import fold

FILE_NAME: Final = "gazetteer.tsv.gz"
WORD: Final = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\p{Cf}]*")

_SHORT_FORMS: Final = {
    **dict.fromkeys(("saint", "sainte", "sankt", "ste"), "st"),
    "fort": "ft",
    "область": "обл",
}


class Kind(StrEnum):
    TOWN = "t"
    REGION = "r"
    COUNTRY = "c"
    CODE = "k"  # a region or a country by its letters, such as "OH" or "FR"


class Place(msgspec.Struct, frozen=True):
    """One meaning of a name.

    `area` is a country ("US") or a region ("US.OH"); a town has the area that it lies in. `weight`
    is the population in thousands, or less where the name is not the place's usual one, and 0
    where the name is first of all an everyday word. The most populous of the `zones` comes first.
    """

    kind: Kind
    area: str
    weight: int
    zones: tuple[str, ...]

    def holds(self, other: "Place") -> bool:
        return self.kind is not Kind.TOWN and f"{other.area}.".startswith(f"{self.area}.")


def name_key(name: str) -> str:
    """The same for all spellings that differ in case, accents, punctuation or "St" for "Saint"."""
    words = ("".join(WORD.findall(fold(word))) for word in WORD.findall(name))
    return "".join(_SHORT_FORMS.get(word, word) for word in words)


def places_called(key: str) -> list[Place]:
    zones, rows = _load()
    wanted = f"\n{key}\t".encode()

    def row_after(offset: int) -> bytes:
        start = rows.index(b"\n", offset)
        return rows[start : start + len(wanted)]

    start = bisect_left(range(rows.rindex(b"\n", 0, -1) + 1), wanted, key=row_after)
    start = rows.index(b"\n", start)
    places = []
    while rows.startswith(wanted, start):
        end = rows.index(b"\n", start + 1)
        _, kind, area, weight, *numbers = rows[start:end].decode().split("\t")
        places.append(Place(Kind(kind), area, int(weight), tuple(zones[int(n)] for n in numbers)))
        start = end
    return places


@cache
def _load() -> tuple[list[str], bytes]:
    """The zones, and the rows with a line break on either side of each."""
    text = gzip.decompress(files("tgbot.typed").joinpath("data", FILE_NAME).read_bytes())
    header_end = text.index(b"\n")
    return text[:header_end].decode().split("\t"), text[header_end:]
