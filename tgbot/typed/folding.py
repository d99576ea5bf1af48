"""Typed text with the differences that mean nothing taken out."""

import unicodedata
from typing import Final

import regex

# Letters that Unicode does not take apart into a base and an accent, and look-alike signs.
_PLAIN: Final = str.maketrans("łøıđ’ʼ‘`−‐‑‒–—―", "loid''''-------")


def fold(text: str) -> str:
    """The text in lower case, with plain dashes and no accents, spaces or invisible characters."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return regex.sub(r"[\s\p{M}\p{Cf}]+", "", plain)
