"""Rows of cells: the form that every kind of card file is brought into."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

import msgspec

from tgbot.typed.card_lists import (
    MOST_CARDS,
    MOST_CELLS,
    MOST_LINES,
    CardFault,
    CardFaultKind,
    Unreadable,
)
from tgbot.typed.folding import fold

# A header further down than this is a card, or the heading of a section.
HEADER_WITHIN_ROWS: Final = 5
_HEADER_WITHIN_COLUMNS: Final = 100

# Terminal colours, controls and invisible marks. Joiners stay: emoji and Persian need them.
_INVISIBLE: Final = re.compile(
    r"\x1b\[[0-9;]*m|"
    r"[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_LETTER_DIGIT_OR_EMOJI: Final = re.compile(
    r"[^\W_]|[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
)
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

    def card_columns(self) -> list[int]:
        """The columns that this row names as the cards', if it is a header."""
        cells = self.cells[:_HEADER_WITHIN_COLUMNS]
        return [column for column, cell in enumerate(cells) if names_cards(cell)]


def names_cards(cell: str) -> bool:
    """Whether the cell is a header such as "Card" or "Texte de la carte"."""
    pattern = rf"{_CARD_WORD}(?:(?:_|-|dela|der)?{_CARD_WORD})?[:*]?"
    return len(cell) < 40 and re.fullmatch(pattern, fold(cell)) is not None


def says_something(text: str) -> bool:
    """A row of dashes is as empty as a blank one; a row of emoji is not."""
    return _LETTER_DIGIT_OR_EMOJI.search(text) is not None


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def rows_of(records: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Row]:
    """Those of the numbered records that hold anything. It stops at the first one past a limit."""
    cells_seen, after_gap = 0, False
    for line, cells in records:
        if not says_something("".join(cells)):
            after_gap = True
            continue
        cells_seen += len(cells)
        if line > MOST_LINES:
            raise Unreadable(CardFault(CardFaultKind.TOO_MANY_CARDS, MOST_LINES))
        if cells_seen > MOST_CELLS or len(cells) - cells.count("") > MOST_CARDS:
            raise Unreadable(CardFault(CardFaultKind.TABLE_TOO_BIG))
        yield Row(line, tuple(cells), after_gap)
        after_gap = False
