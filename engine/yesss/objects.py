"""The deck of objects: an id, an emoji and an everyday name in each language.

`data/objects.tsv` has a row for each object and a column for each language. Stored games hold the
ids, so an id is never changed or removed. A new row needs `scripts/make_pictures.py` to be run.
"""

import csv
from functools import cache
from importlib.resources import files


def object_ids() -> tuple[str, ...]:
    """Every object, in the order of the data file."""
    return tuple(_rows())


def emoji_of(object_id: str) -> str:
    return _rows()[object_id]["emoji"]


def picture_of(object_id: str) -> str:
    """The name of the Fluent Emoji drawing that the object's picture is made from."""
    return _rows()[object_id]["picture"]


def name_of(object_id: str, language: str) -> str:
    """What a person would call the picture, in English where the language is unknown."""
    row = _rows()[object_id]
    return row[language if language in name_languages() else "en"]


@cache
def name_languages() -> tuple[str, ...]:
    """The languages in which objects have names."""
    columns = next(iter(_rows().values()))
    return tuple(column for column in columns if column not in ("object", "emoji", "picture"))


@cache
def _rows() -> dict[str, dict[str, str]]:
    table = files("engine.yesss").joinpath("data/objects.tsv").read_text(encoding="utf-8")
    return {row["object"]: row for row in csv.DictReader(table.splitlines(), delimiter="\t")}
