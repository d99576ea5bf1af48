"""Telling a list's title from its first card, by how it differs from the rows below."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import Final

from tgbot.typed.card_rows import HEADER_WITHIN_ROWS, Row, says_something

# U+F0B7 is how Word's bullet is pasted.
BULLET: Final = r"(?:[•◦▪■●○‣·►✓☐\uf0b7] ?|[-–—*+] |[-–—](?=[^\W\d]))(?:\[[ xX]?\] )?"
_NUMBER: Final = r"(?:[(#№]?\d{1,4}(?:\.?\)|\.| [-–—] |: )|[#№]\d{1,4} |[a-zа-я]\) )(?: |(?!\d))"
MARKER: Final = f"^(?:{BULLET}|{_NUMBER})"

_SAMPLE_ROWS: Final = 20
_MOST_TITLE_WORDS: Final = 4
_FIRST_PERSON: Final = r"(?i)\b(?:i|me|je|j|ich|mich|mir|yo|he|я|меня|мне)\b"
_DECK_WORD: Final = (
    r"(?i)\b(?:cards|deck|list|cartes|liste|karten|tarjetas|cartas|карточки|список)\b"
)


class Look(Enum):
    """What a row at the top looks like."""

    CARD = auto()
    DOUBTFUL = auto()
    TITLE = auto()


def count_titles(rows: Sequence[Row], column: int) -> int:
    """How many rows at the top are titles, or a header in words that the reader does not know."""
    count = 0
    while count < HEADER_WITHIN_ROWS and look_of_first(rows[count:], column) is Look.TITLE:
        count += 1
    return count


def look_of_first(rows: Sequence[Row], column: int) -> Look:
    text, below = rows[0].text(column), rows[1 : _SAMPLE_ROWS + 1]
    if below and (not text or text.endswith(":") or re.match(r"#+ ", text)):
        return Look.TITLE
    if len(below) < 2 or re.match(MARKER, text) or re.search(_FIRST_PERSON, text):
        return Look.CARD

    def only_the_others_have(pattern: str) -> bool:
        matches = sum(re.search(pattern, row.text(column)) is not None for row in below)
        return matches > 0.7 * len(below) and not re.search(pattern, text)

    gaps = [at for at, row in enumerate(below) if row.after_gap]
    one_word = only_the_others_have(" ")
    in_a_table = sum(map(says_something, rows[0].cells)) > 1
    if gaps == [0] or only_the_others_have(MARKER) or (one_word and in_a_table):
        return Look.TITLE
    # Many a card is one word, or has no "I" or no full stop, so it takes a second sign.
    unlike_a_card = one_word or any(map(only_the_others_have, (_FIRST_PERSON, r"[.!?]$")))
    like_a_title = gaps == [1] or re.search(_DECK_WORD, text) is not None
    if unlike_a_card and like_a_title:
        return Look.TITLE
    is_short = len(text.split()) <= _MOST_TITLE_WORDS
    return Look.DOUBTFUL if like_a_title or (unlike_a_card and is_short) else Look.CARD
