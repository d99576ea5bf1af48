"""Which spellings count as the same word, and which words share a stem."""

import unicodedata

import regex

# The endings that a name loses in its plural, its diminutive or a compound.
_ENDING = regex.compile(r"(?<=\w\w[^aeiou])(?:ка|ок|ек|ец|[aeiouyаеиоыьяй])$")
_SHORTEST_STEM = 3
_START = regex.compile(r"(?:sch|.)..")
_ACCENTS = regex.compile(r"(?<=\p{Latin})\p{M}+")
_PART = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")


def fold(text: str) -> str:
    """Accents stay, since they tell words apart: French `pâte` is dough and `pâté` is not."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    # An accent that is still apart from its letter marks a Russian word's stress.
    return folded.replace("ё", "е").replace("œ", "oe").replace("\u0301", "")


def unaccented(word: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", word))


def parts_of(text: str) -> list[str]:
    """The folded words in a text, in order."""
    return _PART.findall(fold(text))


def stem_of(word: str) -> str:
    """A rough stem of a folded word, for `overlap`."""
    return _ENDING.sub("", unaccented(word))


def start_alike(stem: str, other: str) -> bool:
    """Whether the first three letters are the same. German `sch` counts as one."""
    start = _START.match(stem)
    return start is not None and other.startswith(start[0])


def overlap(stem: str, other: str) -> bool:
    """Whether one word may be made from the other. In doubt it says yes, which costs one clue."""
    short, long = sorted((stem, other), key=len)
    if len(short) > _SHORTEST_STEM:
        return short in long or long.startswith(short[: max(4, len(short) - 2)])
    return long.startswith(short) or long.endswith(short)
