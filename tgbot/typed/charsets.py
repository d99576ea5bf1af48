"""The text of a card file, in whichever encoding it was saved."""

import re
from typing import Final

import chardet
import msgspec

from tgbot.typed.card_lists import MOST_BYTES, CardFault, CardFaultKind, Unreadable

# A control character that no editor writes, or the sign that stands for bytes with no meaning.
_DAMAGE: Final = r"[\x00-\x08\x0e-\x19\ufffd]"


class Decoded(msgspec.Struct, frozen=True):
    text: str
    guessed_encoding: str | None = None


def decode(data: bytes) -> Decoded:
    encoding = chardet.detect(
        data,
        max_bytes=MOST_BYTES,
        prefer_superset=True,
        # It would be chosen for any list in Windows-1251 whose cards all begin with "Я".
        exclude_encodings=["mac-cyrillic"],
    )["encoding"]
    if encoding is None:
        raise Unreadable(CardFault(CardFaultKind.NOT_TEXT))
    text = data.decode(encoding, "replace")
    if damage := re.search(_DAMAGE, text):
        line = len(text[: damage.end()].splitlines())
        raise Unreadable(CardFault(CardFaultKind.DAMAGED_TEXT, line))
    is_sure = text.isascii() or encoding.lower().startswith(("utf-8", "utf-16", "utf-32"))
    return Decoded(text, None if is_sure else encoding)
