"""What comes of reading a group's own cards: a list to preview, or a reason to refuse."""

from enum import Enum, auto
from typing import Final

import msgspec

MOST_BYTES: Final = 1024 * 1024
MOST_CARDS: Final = 2000
MOST_CARD_CHARS: Final = 200
# These leave room for repeats, empty rows and other columns, and bound the work of one file.
MOST_LINES: Final = 10 * MOST_CARDS
MOST_CELLS: Final = 50 * MOST_CARDS


class SkippedRow(msgspec.Struct, frozen=True):
    """A title, a header, or a row with nothing in the cards' column. Long text is cut short."""

    line: int
    text: str


class CardList(msgspec.Struct, frozen=True, omit_defaults=True):
    """The cards, and each choice made in reading them that a preview has to show."""

    cards: tuple[str, ...]
    # Set only for a file that is not Unicode, and so does not say how it was written.
    guessed_encoding: str | None = None
    skipped: tuple[SkippedRow, ...] = ()
    # Counted from 1, and set only if other columns held something too.
    column: int | None = None
    column_name: str | None = None
    duplicates: int = 0
    # Those of the skipped rows that were only guessed to be titles, worded as cards.
    titles: tuple[str, ...] = ()
    # The first card is unlike the others, but not enough so to be skipped.
    first_may_be_title: bool = False
    # Set only if the workbook has other sheets.
    sheet: str | None = None
    # Lines of a long paste that were cut between two messages, and put together again.
    rejoined: tuple[str, ...] = ()


class CardFaultKind(Enum):
    TOO_BIG = auto()
    # A document, a picture or a workbook that is no sound .xlsx, whatever its name says.
    NOT_TEXT = auto()
    # Broken characters, or two encodings in one file.
    DAMAGED_TEXT = auto()
    UNCLOSED_QUOTE = auto()
    # A card that holds the separator and lacks quotes, so that part of it would be lost.
    SPLIT_CARD = auto()
    NO_CARDS = auto()
    TOO_MANY_CARDS = auto()
    CARD_TOO_LONG = auto()
    TABLE_TOO_BIG = auto()
    BROKEN_JSON = auto()
    # Sound JSON that holds no list of cards, or several.
    NO_JSON_LIST = auto()


class CardFault(msgspec.Struct, frozen=True):
    kind: CardFaultKind
    line: int | None = None
    # How the line or the card begins, where the sender has no line numbers to go by.
    start: str | None = None


class Unreadable(Exception):
    """Carries a fault from the step that finds it to `card_files`, which returns it."""

    def __init__(self, fault: CardFault) -> None:
        super().__init__(fault.kind.name)
        self.fault = fault
