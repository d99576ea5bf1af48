"""The text of a card file, in whichever encoding it was saved."""

import codecs
import re
from typing import Final

import msgspec

from tgbot.typed.card_lists import CardFault, CardFaultKind

_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_OTHER_FORMATS: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\xff\xd8\xff")
_CONTROLS: Final = r"\x00-\x08\x0e-\x1a"

# What spreadsheets write for the bot's languages, commonest first. General detectors weigh
# dozens more, and a few short cards are too little for them to go on.
_WESTERN: Final = ("Windows-1252", "MacRoman", "CP850")
_CYRILLIC: Final = ("Windows-1251", "CP866")
_SAMPLE_BYTES: Final = 20_000
_ACCENTED: Final = "àâäáãçéèêëíîïñóôöœùúûüß"
_LOWER: Final = f"a-zа-яё{_ACCENTED}"
_ANY_ACCENTED: Final = _ACCENTED + _ACCENTED[:-1].upper()
_ODDITY: Final = (
    rf"[^\x00-\x7fА-яЁё{_ANY_ACCENTED}\xa0«»„“”‘’–—…•€£°№¿¡]"
    rf"|[A-Za-z][А-яЁё]|[А-яЁё][A-Za-z]|[{_ANY_ACCENTED}]{{3}}"
    rf"|[{_LOWER}][А-ЯЁ{_ACCENTED[:-1].upper()}]|[{_LOWER}][«»„“”•€£°№¿¡][{_LOWER}]"
)


class Decoded(msgspec.Struct, frozen=True):
    text: str
    guessed_encoding: str | None = None


def decode(data: bytes, language: str) -> Decoded | CardFault:
    """The file's text. The language only settles a tie between encodings."""
    if data.startswith(_OTHER_FORMATS):
        return CardFault(CardFaultKind.NOT_TEXT)
    form = _unicode_form(data)
    text = data.decode(form or "utf-8", "replace")
    guessed = None
    if not form and _is_mostly_broken(text):
        candidates = _CYRILLIC + _WESTERN if language.startswith("ru") else _WESTERN + _CYRILLIC
        sample = b"\n".join(line for line in data.splitlines() if not line.isascii())
        guessed = min(candidates, key=lambda name: _oddities(sample[:_SAMPLE_BYTES], name))
        text = data.decode(guessed, "replace")

    # Old Windows programs end a file with Ctrl-Z.
    text = text.rstrip("\0\x1a")
    if len(re.findall(f"[{_CONTROLS}]", text)) > len(text) / 20:
        return CardFault(CardFaultKind.NOT_TEXT)
    if broken := re.search(f"[{_CONTROLS}\ufffd]", text):
        return CardFault(CardFaultKind.DAMAGED_TEXT, len(text[: broken.end()].splitlines()))
    return Decoded(text, guessed)


def _unicode_form(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16 with no mark, every other byte of Latin text is 0, and of Cyrillic text 4.
    for high_bytes, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if high_bytes.count(0) + high_bytes.count(4) > len(high_bytes) / 2:
            return encoding
    return None


def _is_mostly_broken(text: str) -> bool:
    """Whether this is another encoding read as UTF-8, and not UTF-8 with some damage."""
    broken = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    return broken > 4 * sound


def _oddities(sample: bytes, encoding: str) -> int:
    return len(re.findall(_ODDITY, sample.decode(encoding, "replace")))
