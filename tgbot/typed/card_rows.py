"""A card file's text cut into rows and cells.

The csv module is not used: it would cut "I ran, and fell" in two, and drop the quotes from
`"Yes" was my first word`, and in a list of sentences both are common.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Final

import msgspec

from tgbot.typed.folding import fold

# A header further down than this is a card, or the heading of a section.
HEADER_WITHIN_ROWS: Final = 5
_SAMPLE_ROWS: Final = 50
_SAMPLE_CHARS: Final = 20_000
_PICTURES: Final = "\u2600-\U0001faff"
_SEPARATORS: Final = "\t;,|"

_CARD_WORD: Final = (
    r"(?:cards?|texts?|experiences?|sentences?|statements?|prompts?|questions?|phrases?"
    r"|cartes?|textes?|karten?|kartentext|erlebnis(?:se)?|erfahrung(?:en)?|satz|fragen?"
    r"|tarjetas?|cartas?|textos?|experiencias?|frases?|preguntas?"
    r"|карточк[аи]|карт[аы]|текст|опыт|фраз[аы]|вопросы?)"
)


class Row(msgspec.Struct, frozen=True):
    line: int
    cells: tuple[str, ...]
    after_gap: bool

    def text(self, column: int) -> str:
        """The cell with its spaces tidied; empty if the row stops short of it."""
        return " ".join(self.cells[column].split()) if column < len(self.cells) else ""


def names_cards(cell: str) -> bool:
    """Whether the cell is a header such as "Card" or "Texte de la carte"."""
    pattern = rf"{_CARD_WORD}(?:(?:_|-|dela|der)?{_CARD_WORD})?[:*]?"
    return len(cell) < 40 and re.fullmatch(pattern, fold(cell)) is not None


def says_something(text: str) -> bool:
    """A row of dashes is as empty as a blank one; a row of emoji is not."""
    return re.search(rf"[^\W_]|[{_PICTURES}]", text) is not None


def read_rows(text: str, *, is_csv: bool) -> Iterator[Row]:
    """The rows that hold anything. Lines end in "\\n"."""
    if declared := re.match(r'"?sep=([\t;,|])"?\n', text):
        return _split("\n" + text[declared.end() :], declared[1], is_csv)
    return _split(text, _separator(text.lstrip()[:_SAMPLE_CHARS], is_csv), is_csv)


def _separator(text: str, is_csv: bool) -> str:
    """What stands between the columns; nothing if there is only one."""
    samples = {
        separator: list(islice(_split(text, separator, is_csv), _SAMPLE_ROWS))
        for separator in _SEPARATORS
    }
    for separator, rows in samples.items():
        for at, row in enumerate(rows[:HEADER_WITHIN_ROWS]):
            if len(row.cells) > 1 and any(map(names_cards, row.cells)):
                below = rows[at + 1 :]
                if is_csv or all(len(row.cells) > 1 for row in below):
                    return separator
    for separator in _SEPARATORS if is_csv else "\t":
        rows = samples[separator]
        if sum(_has_columns(row, separator) for row in rows) > len(rows) / 2:
            return separator
    return ""


def _has_columns(row: Row, separator: str) -> bool:
    if separator == "\t":
        return len(row.cells) > 1
    # A sentence's own comma has a space after it, or stands inside a number.
    return any(
        not after.startswith(" ") and not (before[-1:].isdigit() and after[:1].isdigit())
        for before, after in zip(row.cells, row.cells[1:], strict=False)
    )


def _split(text: str, separator: str, is_csv: bool) -> Iterator[Row]:
    ends = re.escape(separator) + r"\n"
    # Only a spreadsheet puts a line break inside a card.
    inside = '[^"]' if is_csv or separator else r'[^"\n]'
    cell = re.compile(
        rf'(?: *+"(?P<quoted>(?:{inside}|"")*+)" *+|(?P<bare>[^{ends}]*+))(?P<end>[{ends}])'
    )
    # Taken in one step, since a spreadsheet may save a million empty rows.
    gap = re.compile(rf'(?:(?:[^\w"\n{_PICTURES}]|"")*+\n)*+')
    text += "\n"
    at, line = 0, 1
    while empty_rows := gap.match(text, at):
        line += empty_rows[0].count("\n")
        start, cells = empty_rows.end(), []
        if start == len(text):
            return
        for found in cell.finditer(text, start):
            bare, at = found["bare"], found.end()
            cells.append(found["quoted"].replace('""', '"') if bare is None else bare)
            if found["end"] == "\n":
                break
        if says_something("".join(cells)):
            yield Row(line, tuple(cells), after_gap=bool(empty_rows[0]))
        line += text.count("\n", start, at)
