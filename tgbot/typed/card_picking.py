"""From rows to cards: which column holds them, which rows are none, and what is no part of one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from tgbot.typed.card_lists import (
    MOST_CARD_CHARS,
    MOST_CARDS,
    CardFault,
    CardFaultKind,
    CardList,
    SkippedRow,
    Unreadable,
)
from tgbot.typed.card_rows import HEADER_WITHIN_ROWS, Row, names_cards, says_something
from tgbot.typed.card_titles import BULLET, MARKER, Look, count_titles, look_of_first

# What a spreadsheet would work out as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT_IN_A_CELL: Final = r"(?i)[=+\-@＝＋－＠]|(?:true|false)$|(?=.*\d)(?!.*[^\W\d]{4})"
# A bare number or date, or what a spreadsheet shows for a failed formula, such as #NAME?.
_NO_WORDS: Final = re.compile(r"[\d .,:/-]+|#[A-ZА-Я/0¿¡]+[?!]|#N/A")
# Composing a letter from its accents makes at most four characters into one.
_MOST_UNCOMPOSED_CHARS: Final = 4 * MOST_CARD_CHARS


def cards_in_table(rows: Sequence[Row]) -> CardList:
    """The cards in rows that may begin with titles and a header."""
    if len(rows) == 1 and all(len(cell.split()) > 2 for cell in rows[0].cells):
        # Sentences side by side in the only row are a list that was written across.
        rows = [Row(rows[0].line, (cell,), after_gap=False) for cell in rows[0].cells]
    if not rows:
        raise Unreadable(CardFault(CardFaultKind.NO_CARDS))

    top = enumerate(rows[:HEADER_WITHIN_ROWS])
    header_at = next((at for at, row in top if row.card_columns()), None)
    header = None if header_at is None else rows[header_at]
    start = 0 if header_at is None else header_at + 1
    column, among_others = _card_column(rows[start:], header)
    if header:
        guessed = [] if among_others else rows[: start - 1]
    else:
        start = count_titles(rows, column)
        guessed = rows[:start]

    read = _cards_in_column(rows[start:], header, column, among_others)
    titles = (row.text(column) for row in guessed)
    return replace(
        read,
        skipped=(*map(_as_skipped, rows[:start]), *read.skipped),
        titles=tuple(_composed(t) for t in titles if _is_card(t) and len(t) <= MOST_CARD_CHARS),
        first_may_be_title=not start and look_of_first(rows, column) is Look.DOUBTFUL,
    )


def cards_under(header: Row | None, rows: Sequence[Row]) -> CardList:
    """The cards in rows that are known to hold no title."""
    return _cards_in_column(rows, header, *_card_column(rows, header))


def needs_apostrophe(card: str) -> bool:
    """Whether a spreadsheet, or this reader, would take the card for more than its text."""
    text = card.lstrip("'")[:MOST_CARD_CHARS]
    patterns = (_NOT_TEXT_IN_A_CELL, MARKER)
    return any(re.match(each, text) for each in patterns) or names_cards(text) or not _is_card(text)


def _cards_in_column(
    rows: Sequence[Row], header: Row | None, column: int, among_others: bool
) -> CardList:
    body: list[Row] = []
    skipped: list[Row] = []
    for row in rows:
        repeats_header = header is not None and row.cells == header.cells
        (body if _is_card(row.text(column)) and not repeats_header else skipped).append(row)
    if not body:
        raise Unreadable(CardFault(CardFaultKind.NO_CARDS))

    width = len(header.cells) if header else Counter(len(r.cells) for r in body).most_common()[0][0]
    texts = [row.text(column) for row in body]
    # One number alone is part of its card, as in "3. Platz beim Marathon".
    numbered = sum(re.match(MARKER, text) is not None for text in texts) >= min(2, len(texts))
    cards: dict[str, str] = {}
    for row, text in zip(body, texts, strict=True):
        if len(row.cells) > max(width, column + 1) and row.cells[column + 1].startswith(" "):
            raise Unreadable(CardFault(CardFaultKind.SPLIT_CARD, row.line))
        # The length is checked before composing, whose time grows with the square of it.
        card = _bare(text, numbered)
        if len(card) > _MOST_UNCOMPOSED_CHARS or len(card := _composed(card)) > MOST_CARD_CHARS:
            raise Unreadable(CardFault(CardFaultKind.CARD_TOO_LONG, row.line))
        cards.setdefault(card.casefold(), card)
        if len(cards) > MOST_CARDS:
            raise Unreadable(CardFault(CardFaultKind.TOO_MANY_CARDS, row.line))

    column_name = header.text(column)[:MOST_CARD_CHARS] if header and among_others else ""
    return CardList(
        cards=tuple(cards.values()),
        skipped=tuple(map(_as_skipped, skipped)),
        column=column + 1 if among_others else None,
        column_name=column_name or None,
        duplicates=len(body) - len(cards),
    )


def _card_column(rows: Sequence[Row], header: Row | None) -> tuple[int, bool]:
    """The column that the header names, or else the wordiest; and whether there are others."""
    letters: Counter[int] = Counter()
    for row in rows:
        for column, cell in enumerate(row.cells):
            if words := cell.split(maxsplit=2):
                # An address or a link is long, but it is one word.
                letters[column] += sum(map(str.isalpha, cell)) * len(words)
    candidates = (header.card_columns() if header else None) or sorted(letters)
    return max(candidates, key=letters.__getitem__, default=0), len(letters) > 1


def _is_card(text: str) -> bool:
    return says_something(re.sub(MARKER, "", text)) and not _NO_WORDS.fullmatch(text)


def _bare(text: str, numbered: bool) -> str:
    """The card without its bullet or number, or the apostrophe that an export adds."""
    if text.startswith("'") and needs_apostrophe(text):
        return text[1:]
    return re.sub(MARKER if numbered else f"^{BULLET}", "", text).strip()


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _as_skipped(row: Row) -> SkippedRow:
    cells = (row.text(column) for column in range(len(row.cells)))
    return SkippedRow(row.line, " | ".join(filter(None, cells))[:MOST_CARD_CHARS])
