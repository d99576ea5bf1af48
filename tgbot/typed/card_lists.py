"""What comes of reading a group's own cards: a list to preview, or a reason to refuse."""

from enum import Enum, auto
from typing import Final

import msgspec

MOST_BYTES: Final = 1024 * 1024
MOST_CARDS: Final = 2000
MOST_CARD_CHARS: Final = 200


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


class CardFaultKind(Enum):
    TOO_BIG = auto()
    # A workbook, a document or a picture, whatever its name says.
    NOT_TEXT = auto()
    # Broken characters, or two encodings in one file.
    DAMAGED_TEXT = auto()
    UNCLOSED_QUOTE = auto()
    # A card that holds the separator and lacks quotes, so that part of it would be lost.
    SPLIT_CARD = auto()
    NO_CARDS = auto()
    TOO_MANY_CARDS = auto()
    CARD_TOO_LONG = auto()


class CardFault(msgspec.Struct, frozen=True):
    kind: CardFaultKind
    line: int | None = None
