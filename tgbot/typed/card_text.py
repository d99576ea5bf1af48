"""The rows of a text: a plain list with a card to a line, or a table that `csv` reads."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import Final

from tgbot.typed.card_lists import MOST_LINES, CardFault, CardFaultKind, Unreadable
from tgbot.typed.card_rows import (
    HEADER_WITHIN_ROWS,
    Row,
    rows_of,
    says_something,
    visible,
)

_SEPARATORS: Final = "\t;,|"
# `csv` needs a delimiter even for one column. This one is invisible, and so is in no line.
_NO_SEPARATOR: Final = "\x01"
_SAMPLE_ROWS: Final = 50
_SAMPLE_CHARS: Final = 20_000
# Room for a whole list written across one row, within what `csv` takes in one cell.
_LONGEST_LINE: Final = 100_000


def text_rows(text: str, *, is_csv: bool) -> list[Row]:
    lines = _lines(text)
    if lines and (declared := re.fullmatch(r'"?sep=([\t;,|])"?\n', lines[0])):
        return list(rows_of(_records(["\n", *lines[1:]], declared[1], is_csv)))
    return list(rows_of(_records(lines, _separator(lines, is_csv), is_csv)))


def _lines(text: str) -> list[str]:
    lines = text.splitlines()
    # A spreadsheet may save a million empty rows after the last card.
    if says_something("".join(lines[MOST_LINES:])):
        raise Unreadable(CardFault(CardFaultKind.TOO_MANY_CARDS, MOST_LINES))
    lines = [visible(line).rstrip(" ") + "\n" for line in lines[:MOST_LINES]]
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            raise Unreadable(CardFault(CardFaultKind.CARD_TOO_LONG, number))
    return lines


def _separator(lines: Sequence[str], is_csv: bool) -> str:
    """What stands between the columns. `csv.Sniffer` would cut "I ran, and fell" at its comma."""
    top = "".join(lines).lstrip()[:_SAMPLE_CHARS].splitlines(keepends=True)
    samples: dict[str, list[Row]] = {separator: [] for separator in _SEPARATORS}
    for separator, rows in samples.items():
        # A wrong separator, or the end of the sample, can leave a quotation mark open.
        with suppress(Unreadable):
            rows.extend(islice(rows_of(_records(top, separator, is_csv)), _SAMPLE_ROWS))
    for separator, rows in samples.items():
        for at, row in enumerate(rows[:HEADER_WITHIN_ROWS]):
            is_header = len(row.cells) > 1 and row.card_columns()
            if is_header and (is_csv or all(len(each.cells) > 1 for each in rows[at + 1 :])):
                return separator
    for separator in _SEPARATORS if is_csv else "\t":
        rows = samples[separator]
        if sum(_has_columns(row, separator) for row in rows) > len(rows) / 2:
            return separator
    return _NO_SEPARATOR


def _has_columns(row: Row, separator: str) -> bool:
    if separator == "\t":
        return len(row.cells) > 1
    # A sentence's own comma has a space after it, or stands inside a number.
    return any(
        not after.startswith(" ") and not (before[-1:].isdigit() and after[:1].isdigit())
        for before, after in pairwise(row.cells)
    )


def _records(lines: Sequence[str], separator: str, is_csv: bool) -> Iterator[tuple[int, list[str]]]:
    """Each record's cells, with the line that it starts on."""
    # Only a spreadsheet puts a line break inside a card.
    may_wrap = is_csv or separator != _NO_SEPARATOR
    at = 0
    while at < len(lines):
        line = lines[at]
        reader = csv.reader(
            (lines[n] for n in range(at, len(lines) if may_wrap else at + 1)),
            delimiter=separator,
            # Somebody who types a table may put spaces around its quoted cells.
            skipinitialspace=f'{separator} "' in line or line.startswith(" "),
            strict=f'" {separator}' not in line,
        )
        try:
            cells = next(reader)
        except csv.Error:
            if reader.line_num > 1 or (is_csv and line.count('"') == 1):
                raise Unreadable(CardFault(CardFaultKind.UNCLOSED_QUOTE, at + 1)) from None
            # The quotation marks belong to the card, as in: "Yes" was my first word.
            cells = next(csv.reader([line], delimiter=separator, quoting=csv.QUOTE_NONE))
        yield at + 1, cells
        at += reader.line_num
