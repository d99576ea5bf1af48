"""The experience cards and situation tiles, read from `content/` on first use.

`content/<language>.txt` holds one text to a line, after its id. Ids starting with `c` are Friendly
cards, with `b` Bold cards, and `t03a` and `t03b` are the two faces of tile 3. Stored games name
their cards by id, so a card may be reworded but its id stays.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

_FALLBACK_LANGUAGE = "en"
_FRIENDLY_PREFIX = "c"
_BOLD_PREFIX = "b"

# Both faces of a tile are of one kind, so the table is varied whichever sides are up.
_TILE_EMOJI = (
    # Places
    ("🏠", "🌍"),
    ("💼", "🎉"),
    ("🧳", "🚪"),
    # Times
    ("🌴", "📅"),
    ("🌅", "🌙"),
    ("🌞", "⛄"),
    ("🎒", "⏳"),
    # Company
    ("👪", "🙌"),
    ("👥", "🧸"),
    # States
    ("🔁", "⭐"),
    ("🏃", "🥱"),
    ("😬", "🎩"),
)


@cache
def card_ids(bold: bool) -> tuple[str, ...]:
    """The Friendly deck, followed by the Bold cards if `bold`."""
    prefixes = (_FRIENDLY_PREFIX, _BOLD_PREFIX) if bold else (_FRIENDLY_PREFIX,)
    return tuple(key for key in _texts(_FALLBACK_LANGUAGE) if key.startswith(prefixes))


def card_text(id: str, language: str) -> str:
    """A card's sentence. It has no full stop, since a tile may follow it."""
    return _texts(language)[id]


def tile_text(tile: int, side: int, language: str) -> str:
    """The face on side 0 or 1 of tile 0 to 11, short enough for half a row of buttons."""
    return _texts(language)[f"t{tile:02}{'ab'[side]}"]


def tile_emoji(tile: int, side: int) -> str:
    """The emoji that stands beside that face in every language."""
    return _TILE_EMOJI[tile][side]


def _texts(language: str) -> Mapping[str, str]:
    catalogues = _catalogues()
    return catalogues.get(language, catalogues[_FALLBACK_LANGUAGE])


@cache
def _catalogues() -> Mapping[str, Mapping[str, str]]:
    return {
        file.name.removesuffix(".txt"): _parse(file.read_text(encoding="utf-8"))
        for file in files("engine.yeahnope").joinpath("content").iterdir()
        if file.name.endswith(".txt")
    }


def _parse(source: str) -> Mapping[str, str]:
    lines = (line.strip() for line in source.splitlines())
    return dict(line.split(maxsplit=1) for line in lines if line and not line.startswith("#"))
