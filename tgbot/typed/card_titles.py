"""Telling a list's title from its first card, by how it differs from the rows below."""

import re
from collections.abc import Sequence
from typing import Final

from tgbot.typed.card_rows import HEADER_WITHIN_ROWS, Row

# U+F0B7 is how Word's bullet is pasted.
BULLET: Final = r"(?:[•◦▪■●○‣·►✓☐\uf0b7] ?|[-–—*+] |[-–—](?=[^\W\d]))(?:\[[ xX]?\] )?"
_NUMBER: Final = r"(?:[(#№]?\d{1,4}(?:\.?\)|\.| [-–—] |: )|[#№]\d{1,4} |[a-zа-я]\) )(?: |(?!\d))"
MARKER: Final = f"^(?:{BULLET}|{_NUMBER})"

_SAMPLE_ROWS: Final = 20
_FIRST_PERSON: Final = r"(?i)\b(?:i|me|je|j|ich|mich|mir|yo|he|я|меня|мне)\b"
_DECK_WORD: Final = (
    r"(?i)\b(?:cards|deck|list|cartes|liste|karten|tarjetas|cartas|карточки|список)\b"
)


def count_titles(rows: Sequence[Row], column: int) -> int:
    """How many rows at the top are titles, or a header in words that the reader does not know."""
    count = 0
    while count < min(HEADER_WITHIN_ROWS, len(rows) - 1):
        if not _is_title(rows[count].text(column), rows[count + 1 :][:_SAMPLE_ROWS], column):
            break
        count += 1
    return count


def _is_title(text: str, below: Sequence[Row], column: int) -> bool:
    if not text or text.endswith(":") or re.match(r"#+ ", text):
        return True
    if len(below) < 2 or re.match(MARKER, text) or re.search(_FIRST_PERSON, text):
        return False

    def only_the_others_have(pattern: str) -> bool:
        matches = sum(re.search(pattern, row.text(column)) is not None for row in below)
        return matches > 0.7 * len(below) and not re.search(pattern, text)

    gaps = [at for at, row in enumerate(below) if row.after_gap]
    if gaps == [0] or only_the_others_have(MARKER) or only_the_others_have(" "):
        return True
    # Many a card has no "I" or no full stop, so it takes a second sign.
    unlike_a_card = only_the_others_have(_FIRST_PERSON) or only_the_others_have(r"[.!?]$")
    return unlike_a_card and (gaps == [1] or re.search(_DECK_WORD, text) is not None)
