from random import Random

import pytest

from engine.yeahnope.cards import card_ids, card_text
from tgbot.screens import card_previews
from tgbot.screens.language import LANGUAGES, translator
from tgbot.screens.message import plain
from tgbot.typed.card_files import read_card_file
from tgbot.typed.card_lists import CardList, SkippedRow

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
WESTERN = ("cp1252", "iso8859-15", "mac-roman", "cp850")
CYRILLIC = ("cp1251", "cp866", "koi8-r", "mac-cyrillic")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("count", [1, 3, 10, 200])
def test_case_58_a_file_is_read_right_or_its_preview_shows_every_wrong_letter(language, count):
    deck = [card_text(card, language).replace("\xa0", " ") for card in card_ids(bold=True)]
    chance = Random(count)
    for encoding in UNICODE + (CYRILLIC if language == "ru" else WESTERN):
        savable = [c for c in deck if c.encode(encoding, "replace").decode(encoding) == c]
        cards = chance.sample(savable, count)
        read = read_card_file("\r\n".join(cards).encode(encoding), "a.txt")
        if read.cards != tuple(cards):
            assert encoding not in UNICODE
            wrong = set("".join(read.cards)) - set("".join(cards))
            shown = plain(card_previews.text(read, 0, translator("en")))
            assert read.guessed_encoding in shown and wrong <= set(shown), encoding


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("pasted", [True, False])
def test_the_longest_preview_fits_one_message(language, pasted):
    cards = tuple("".join(chr(0x1F300 + n * 50 + m) * 4 for m in range(50)) for n in range(9))
    read = CardList(
        cards=(*cards, f"Never {cards[0]}"[:200], cards[0]),
        guessed_encoding=None if pasted else "GB18030",
        skipped=(SkippedRow(19_999, cards[0]),) * 2000,
        column=2000,
        column_name=cards[0],
        duplicates=18_000,
        rejoined=cards if pasted else (),
    )
    text = plain(card_previews.text(read, 0, translator(language)))
    assert len(text.encode("utf-16-le")) // 2 <= 4096
