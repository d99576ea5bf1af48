"""A group's own cards, read from a file or a pasted list, and written out again."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import PurePosixPath
from typing import Final

import msgspec

from tgbot.typed.card_lists import (
    MOST_BYTES,
    MOST_CARD_CHARS,
    MOST_CARDS,
    CardFault,
    CardFaultKind,
    CardList,
    SkippedRow,
)
from tgbot.typed.card_rows import HEADER_WITHIN_ROWS, Row, names_cards, read_rows, says_something
from tgbot.typed.card_titles import BULLET, MARKER, count_titles
from tgbot.typed.charsets import decode

# Room for repeats and rows with no card, and a bound on the work that one file can cause.
_MOST_ROWS: Final = 10 * MOST_CARDS

_TABLE_SUFFIXES: Final = (".csv", ".tsv")
_LIST_SUFFIXES: Final = (".txt", ".text", ".md", "")

# Terminal colours, controls and invisible marks. Joiners stay: emoji and Persian need them.
_INVISIBLE: Final = (
    r"\x1b\[[0-9;]*m|"
    r"[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
# What a spreadsheet would work out as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT_IN_A_CELL: Final = r"(?i)[=+\-@＝＋－＠]|(?:true|false)$|(?=.*\d)(?!.*[^\W\d]{4})"


def read_card_file(data: bytes, file_name: str, language: str) -> CardList | CardFault:
    """The cards in a .txt or .csv file. The group's language helps to guess an old encoding."""
    suffix = PurePosixPath(file_name).suffix.lower()
    if suffix not in _TABLE_SUFFIXES + _LIST_SUFFIXES:
        return CardFault(CardFaultKind.NOT_TEXT)
    if len(data) > MOST_BYTES:
        return CardFault(CardFaultKind.TOO_BIG)
    decoded = decode(data, language)
    if isinstance(decoded, CardFault):
        return decoded
    cards = _read_cards(decoded.text, is_csv=suffix in _TABLE_SUFFIXES)
    if isinstance(cards, CardFault):
        return cards
    return msgspec.structs.replace(cards, guessed_encoding=decoded.guessed_encoding)


def read_pasted_cards(text: str) -> CardList | CardFault:
    """The cards in a message: one to a line, or rows copied from a spreadsheet."""
    if len(text.encode(errors="replace")) > MOST_BYTES:
        return CardFault(CardFaultKind.TOO_BIG)
    return _read_cards(text, is_csv=False)


def export_cards(cards: Iterable[str]) -> bytes:
    """A CSV file that a spreadsheet shows as text, and that reads back to the same cards."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(["card"])
    writer.writerows([f"'{card}" if _needs_apostrophe(card) else card] for card in cards)
    # Without the mark, Excel takes UTF-8 for the system's old encoding.
    return text.getvalue().encode("utf-8-sig")


def _needs_apostrophe(card: str) -> bool:
    """Whether a spreadsheet, or this reader, would take the card for more than its text."""
    text = card.lstrip("'")
    patterns = (_NOT_TEXT_IN_A_CELL, MARKER)
    return (
        any(re.match(pattern, text[:MOST_CARD_CHARS]) for pattern in patterns)
        or names_cards(text)
        or _is_unclosed(text)
    )


def _is_unclosed(text: str) -> bool:
    return text.startswith('"') and text.count('"') == 1


def _read_cards(text: str, *, is_csv: bool) -> CardList | CardFault:
    text = re.sub(_INVISIBLE, "", "\n".join(text.splitlines()))
    rows = list(islice(read_rows(unicodedata.normalize("NFC", text), is_csv=is_csv), _MOST_ROWS))
    if len(rows) == 1 and all(len(cell.split()) > 2 for cell in rows[0].cells):
        # Sentences side by side in the only row are a list that was written across.
        rows = [Row(rows[0].line, (cell,), after_gap=False) for cell in rows[0].cells[:_MOST_ROWS]]

    top = enumerate(rows[:HEADER_WITHIN_ROWS])
    header_at = next((at for at, row in top if any(map(names_cards, row.cells))), None)
    header = None if header_at is None else rows[header_at]
    start = 0 if header_at is None else header_at + 1
    column, among_others = _card_column(rows[start:], header)
    start = start or count_titles(rows, column)
    skipped = rows[:start]
    body: list[Row] = []
    for row in rows[start:]:
        repeats_header = header is not None and row.cells == header.cells
        has_card = says_something(re.sub(MARKER, "", row.text(column)))
        (body if has_card and not repeats_header else skipped).append(row)
    if not body:
        return CardFault(CardFaultKind.NO_CARDS)

    width = len(header.cells) if header else Counter(len(r.cells) for r in body).most_common()[0][0]
    texts = _without_markers([row.text(column) for row in body])
    cards: dict[str, str] = {}
    for row, card in zip(body, texts, strict=True):
        if is_csv and _is_unclosed(row.text(column)):
            return CardFault(CardFaultKind.UNCLOSED_QUOTE, row.line)
        if len(row.cells) > max(width, column + 1) and row.cells[column + 1].startswith(" "):
            return CardFault(CardFaultKind.SPLIT_CARD, row.line)
        if len(card) > MOST_CARD_CHARS:
            return CardFault(CardFaultKind.CARD_TOO_LONG, row.line)
        cards.setdefault(card.casefold(), card)
        if len(cards) > MOST_CARDS:
            return CardFault(CardFaultKind.TOO_MANY_CARDS, row.line)

    if len(rows) == _MOST_ROWS:
        return CardFault(CardFaultKind.TOO_MANY_CARDS, rows[-1].line)

    column_name = header.text(column)[:MOST_CARD_CHARS] if header and among_others else ""
    return CardList(
        cards=tuple(cards.values()),
        skipped=tuple(map(_as_skipped, skipped)),
        column=column + 1 if among_others else None,
        column_name=column_name or None,
        duplicates=len(body) - len(cards),
    )


def _as_skipped(row: Row) -> SkippedRow:
    cells = (row.text(column) for column in range(len(row.cells)))
    return SkippedRow(row.line, " | ".join(filter(None, cells))[:MOST_CARD_CHARS])


def _card_column(rows: Sequence[Row], header: Row | None) -> tuple[int, bool]:
    """The column that the header names, or else the wordiest; and whether there are others."""
    letters: Counter[int] = Counter()
    for row in rows:
        for column, cell in enumerate(row.cells):
            if cell.strip():
                # An address or a link is long, but it is one word.
                letters[column] += sum(map(str.isalpha, cell)) * min(len(cell.split()), 3)
    named = [at for at, cell in enumerate(header.cells if header else ()) if names_cards(cell)]
    candidates = named or sorted(letters)
    return max(candidates, key=letters.__getitem__, default=0), len(letters) > 1


def _without_markers(texts: Sequence[str]) -> list[str]:
    """The cards without bullets, numbering, and the apostrophes that an export adds."""
    # One number alone is part of its card, as in "3. Platz beim Marathon".
    numbered = sum(re.match(MARKER, text) is not None for text in texts) >= min(2, len(texts))
    marker = MARKER if numbered else f"^{BULLET}"
    return [
        text[1:]
        if text.startswith("'") and _needs_apostrophe(text)
        else re.sub(marker, "", text).strip()
        for text in texts
    ]
