"""Typed text with the differences that mean nothing taken out."""

import unicodedata
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Final

import regex

# Letters that Unicode does not take apart into a base and an accent, and look-alike signs.
_PLAIN: Final = str.maketrans("łøıđ’ʼ‘`−‐‑‒–—―", "loid''''-------")
_UNSEEN: Final = regex.compile(r"[\s\p{M}\p{Cf}]+")
_MOST_FRAMING: Final = 8


def fold(text: str) -> str:
    """The text in lower case, with plain dashes and no accents, spaces or invisible characters."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return _UNSEEN.sub("", plain)


def cores(text: str, is_framing: Callable[[str], bool]) -> Iterator[str]:
    """The text, and then the text with more and more of the framing words at its ends left off.

    "I sleep 23-7 usually" gives "23-7" among others. No word is left off before it has been tried,
    since one that frames may also count, as "am" does in "I am at 9 am".
    """
    words = text.split()
    leading = min(len(list(takewhile(is_framing, words))), _MOST_FRAMING)
    trailing = min(len(list(takewhile(is_framing, reversed(words)))), _MOST_FRAMING)
    for end in range(len(words), len(words) - trailing - 1, -1):
        for start in range(min(leading + 1, end)):
            yield " ".join(words[start:end])
