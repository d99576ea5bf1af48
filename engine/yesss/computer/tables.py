"""The tables of associations: what each object brings to mind, in each language.

`associations/<language>.txt` has a line for each object, `id: strong | medium | weak`. They are
read at run time, so a change to one needs no new vectors. `unsaid/<language>.txt` lists the words
of a table that are no clue to give.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from operator import itemgetter

from engine.yesss.computer.spelling import fold, parts_of
from engine.yesss.objects import name_languages, name_of

STRENGTHS = (1.0, 0.7, 0.45)
# The words that only join the parts of a name, as in `bow and arrow`.
_JOINING = frozenset(("and", "und", "del", "las", "los", "des", "aux", "для"))


@cache
def languages() -> tuple[str, ...]:
    """Those that have vectors. A new table is left unused until the script has made them."""
    folder = files(__package__).joinpath("vectors")
    return tuple(each for each in name_languages() if folder.joinpath(f"{each}.npy").is_file())


def spoken(language: str) -> str:
    """The language that the computer plays in when it is asked for this one."""
    return language if language in languages() else "en"


def associations(object_id: str, language: str) -> dict[str, float]:
    """Each word as the table spells it, with its strength."""
    return dict(_weakest_first(_lines(language)[object_id]))


def name_parts(object_id: str, language: str) -> list[str]:
    """The folded words of an object's name that mean something."""
    parts = parts_of(name_of(object_id, language))
    return [part for part in parts if len(part) > 2 and part not in _JOINING] or parts


def strengths(object_id: str, language: str) -> dict[str, float]:
    """The folded words of an object's line and of its name, with their strengths."""
    parts = name_parts(object_id, language)
    name = [(part, STRENGTHS[0 if len(parts) == 1 else 1]) for part in parts]
    listed = _weakest_first(fold(_lines(language)[object_id]))
    return dict(sorted(listed + name, key=itemgetter(1)))


@cache
def vocabulary(language: str) -> frozenset[str]:
    """Every word of a table, folded."""
    return frozenset(fold(" ".join(_lines(language).values())).split()) - {"|"}


@cache
def unsaid(language: str) -> frozenset[str]:
    """As the table spells them. A program could not tell `carpet` from a compound."""
    return frozenset(" ".join(_read(f"unsaid/{language}.txt")).split())


def _weakest_first(line: str) -> list[tuple[str, float]]:
    groups = reversed(list(zip(line.split("|"), STRENGTHS, strict=True)))
    return [(word, strength) for group, strength in groups for word in group.split()]


@cache
def _lines(language: str) -> Mapping[str, str]:
    entries = (line.partition(":") for line in _read(f"associations/{language}.txt"))
    return {object_id: words for object_id, _, words in entries if words}


def _read(name: str) -> list[str]:
    text = files(__package__).joinpath(name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]
