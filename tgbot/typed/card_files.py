"""A group's own cards, read from a file or a pasted list, and written out again.

Text, JSON and workbooks each become rows, from which `card_picking` takes the cards. Every step
checks its limits before its work. What had to be guessed is in the result, for the preview to show.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import Final

from msgspec.structs import replace

from tgbot.typed.card_json import json_rows, looks_like_json
from tgbot.typed.card_lists import MOST_BYTES, CardFault, CardFaultKind, CardList, Unreadable
from tgbot.typed.card_pastes import join_parts
from tgbot.typed.card_picking import cards_in_table, cards_under, needs_apostrophe
from tgbot.typed.card_text import text_rows
from tgbot.typed.card_workbooks import is_workbook, workbook_rows
from tgbot.typed.charsets import decode

_TABLE_SUFFIXES: Final = (".csv", ".tsv", ".xlsx")
_SUFFIXES: Final = (*_TABLE_SUFFIXES, ".json", ".txt", ".text", ".md", "")
# Rich text and web pages, which some editors save under a .txt name.
_MARKUP: Final = ("{\\rtf", "<!doctype", "<html", "<?xml")
# What stands around a list that was copied from a chat or a Markdown page.
_CODE_FENCE: Final = r"(?m)^```[a-z]*(?=\r?$)"
_QUOTED_CHARS: Final = 60


def fault_before_reading(file_name: str, size: int) -> CardFault | None:
    """What is wrong with a file that can be told without fetching it."""
    if _suffix(file_name) not in _SUFFIXES:
        return CardFault(CardFaultKind.NOT_TEXT)
    return CardFault(CardFaultKind.TOO_BIG) if size > MOST_BYTES else None


def read_card_file(data: bytes, file_name: str, language: str = "") -> CardList | CardFault:
    """The cards in a .txt, .csv, .json or .xlsx file. `language` makes no difference."""
    if fault := fault_before_reading(file_name, len(data)):
        return fault
    try:
        if is_workbook(data):
            rows, sheet = workbook_rows(data)
            return replace(cards_in_table(rows), sheet=sheet)
        decoded = decode(data)
        read = _cards_in_text(decoded.text, _suffix(file_name))
        return replace(read, guessed_encoding=decoded.guessed_encoding)
    except Unreadable as unreadable:
        return unreadable.fault


def read_pasted_cards(text: str) -> CardList | CardFault:
    """The cards in a message: one to a line, or rows copied from a spreadsheet."""
    return read_pasted_parts([text])


def read_pasted_parts(parts: Sequence[str]) -> CardList | CardFault:
    """The cards in a paste that came as several messages."""
    if is_too_big(parts):
        return CardFault(CardFaultKind.TOO_BIG)
    text, rejoined = join_parts(parts)
    try:
        return replace(_cards_in_text(text, ".txt"), rejoined=rejoined)
    except Unreadable as unreadable:
        fault = unreadable.fault
    if fault.line is None:
        return fault
    return replace(fault, start="".join(text.splitlines()[fault.line - 1 :][:1])[:_QUOTED_CHARS])


def is_too_big(parts: Sequence[str]) -> bool:
    return sum(len(part.encode(errors="replace")) for part in parts) > MOST_BYTES


def export_cards(cards: Iterable[str]) -> bytes:
    """A CSV file that a spreadsheet shows as text, and that reads back to the same cards."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(["card"])
    writer.writerows([f"'{card}" if needs_apostrophe(card) else card] for card in cards)
    # Without the mark, Excel takes UTF-8 for the system's old encoding.
    return text.getvalue().encode("utf-8-sig")


def _suffix(file_name: str) -> str:
    return PurePosixPath(file_name).suffix.lower()


def _cards_in_text(text: str, suffix: str) -> CardList:
    if text.lstrip()[:20].lower().startswith(_MARKUP):
        raise Unreadable(CardFault(CardFaultKind.NOT_TEXT))
    text = re.sub(_CODE_FENCE, "", text)
    if (suffix == ".json" and text.strip()) or looks_like_json(text):
        return _cards_in_json(text)
    return cards_in_table(text_rows(text, is_csv=suffix in _TABLE_SUFFIXES))


def _cards_in_json(text: str) -> CardList:
    header, rows = json_rows(text)
    try:
        return cards_under(header, rows)
    except Unreadable as unreadable:
        fault = unreadable.fault
    # A row's number is its place in the list, which is not its line in the file.
    cells = next((row.cells for row in rows if row.line == fault.line), ())
    start = max(cells, key=len, default="")[:_QUOTED_CHARS]
    raise Unreadable(CardFault(fault.kind, start=start or None))
