import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tgbot.typed.card_files import export_cards, read_card_file, read_pasted_cards
from tgbot.typed.card_lists import MOST_BYTES, CardFault, CardFaultKind, CardList, SkippedRow

ENGLISH = ("I’ve missed a flight.", "I got lost, and loved it.", '"Yes" was my first word; I say.')
FRENCH = ("J’ai raté un avion.", "J'ai dormi à Noël, dehors.", "J'ai cassé un œuf en été.")
GERMAN = ("Ich habe Grüße vergessen.", "Ich war müde, aber froh.", "Ich aß fünf Äpfel.")
SPANISH = ("Perdí un avión.", "Soñé, y canté.", "¡Gané un año de café!")
RUSSIAN = ("Я опоздал на самолёт.", "Я пел, когда все спали.", "Мне дарили ёжика.")


def read(text, name="cards.csv"):
    return read_card_file(text.encode(), name, "en")


def table(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("cards", [ENGLISH, FRENCH, RUSSIAN])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_form_of_unicode_gives_the_same_cards_with_nothing_to_remark(cards, encoding):
    assert read_card_file("\r\n".join(cards).encode(encoding), "A.TXT", "en") == CardList(cards)


@pytest.mark.parametrize(
    ("cards", "encoding"),
    [
        *((cards, "Windows-1252") for cards in (ENGLISH, FRENCH, GERMAN, SPANISH)),
        (FRENCH, "MacRoman"),
        (GERMAN, "CP850"),
        (RUSSIAN, "Windows-1251"),
        (RUSSIAN, "CP866"),
    ],
)
def test_an_old_encoding_is_recognised_and_the_guess_is_shown(cards, encoding):
    found = read_card_file("\n".join(cards).encode(encoding), "a.txt")
    assert found.cards == cards
    assert "\n".join(cards).encode(found.guessed_encoding) == "\n".join(cards).encode(encoding)


def test_a_russian_list_whose_cards_all_begin_alike_keeps_its_capitals():
    cards = ("Я опоздал на поезд", "Я испёк торт", "Я уснул в кино")
    assert read_card_file("\n".join(cards).encode("cp1251"), "a.txt").cards == cards


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n", "\n  \n---\n", " \u200b\n"])
def test_line_endings_and_empty_rows_make_no_difference(ending, name):
    assert read(ending + ending.join(ENGLISH) + ending, name) == CardList(ENGLISH)


@pytest.mark.parametrize(
    "marker",
    ["- ", "* ", "•", "•\t", "– ", "- [ ] ", "{}. ", "{})", "({}) ", "{} - ", "{}.\t", "#{} "],
)
def test_bullets_and_numbering_are_not_part_of_a_card(marker):
    text = "\n".join(marker.format(number) + card for number, card in enumerate(FRENCH, 1))
    assert read_pasted_cards(text).cards == FRENCH


def test_a_numbered_line_left_blank_is_no_card():
    found = read_pasted_cards("1. I ran\n2. I sang\n3.")
    assert found == CardList(("I ran", "I sang"), skipped=(SkippedRow(3, "3."),))


def test_a_number_that_belongs_to_its_card_stays():
    cards = (
        "3. Platz beim Marathon",
        "1.5 days without sleep",
        "-5 degrees in a tent",
        "'90s hair",
    )
    assert read_pasted_cards("\n".join(cards)) == CardList(cards)


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_cards_that_all_hold_commas_stay_whole(name):
    cards = ("Я пел, когда все спали.", "I ran 1,000 metres.", "I came, I saw, I left.")
    assert read("\n".join(cards), name) == CardList(cards)


def test_a_plain_list_is_not_cut_even_at_a_comma_with_no_space():
    assert read("I ran,and fell\nI sang;I won", "a.txt").cards == ("I ran,and fell", "I sang;I won")


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_table_gives_the_column_that_its_header_names(separator, name):
    rows = [["Fête 2026"], [], ["n°", "Carte", "note"], *([1, card, card * 2] for card in FRENCH)]
    assert read(table(rows, separator), name) == CardList(
        FRENCH,
        skipped=(SkippedRow(1, "Fête 2026"), SkippedRow(3, "n° | Carte | note")),
        column=2,
        column_name="Carte",
    )


@pytest.mark.parametrize("separator", ",;\t")
def test_a_table_with_no_header_gives_its_wordiest_column(separator):
    rows = [["2026-01-02", "a.very.long.address@example.org", card] for card in RUSSIAN]
    assert read(table(rows, separator)) == CardList(RUSSIAN, column=3)


def test_a_header_in_unknown_words_is_skipped_and_shown():
    found = read(table([["Who", "Confession"], *(["Ann", card] for card in ENGLISH)]))
    assert found == CardList(
        ENGLISH, skipped=(SkippedRow(1, "Who | Confession"),), column=2, titles=("Confession",)
    )


@pytest.mark.parametrize(
    "title", ["Office party\n", "For Friday:", "# Friday", "My cards", "Friday\n"]
)
def test_a_title_is_skipped_and_shown(title):
    found = read_pasted_cards("\n".join([title, *ENGLISH]))
    assert found == CardList(
        ENGLISH, skipped=(SkippedRow(1, title.strip()),), titles=(title.strip(),)
    )


def test_a_header_is_not_offered_as_a_card():
    found = read_pasted_cards("\n".join(["Cards", *ENGLISH]))
    assert found == CardList(ENGLISH, skipped=(SkippedRow(1, "Cards"),))


@pytest.mark.parametrize("first", ["I play cards", "Been to Peru", "Jugué a las cartas."])
def test_a_first_card_is_not_taken_for_a_title(first):
    cards = (first, *SPANISH)
    assert read_pasted_cards("\n".join(cards)).cards == cards


def test_a_row_with_no_card_is_skipped_and_shown():
    found = read("card;by\nI ran;Ann\n;Bob\ncard;by\nI sang;Cy")
    assert found.cards == ("I ran", "I sang")
    assert [row.line for row in found.skipped] == [1, 3, 4]


@pytest.mark.parametrize(
    "text",
    [
        'sep=;\n"I ran very far";;\n"I sang too loud";;\n;;\n',
        '"I ran\nvery far"\nI  sang too\u00a0loud',
        "I ran very far,I sang too loud",
        '\ufeff, "I ran very far" ,\n, "I sang too loud" ,',
    ],
)
def test_what_programs_add_to_a_list_is_taken_away(text):
    assert read(text) == CardList(("I ran very far", "I sang too loud"))


def test_repeated_cards_are_dropped_and_counted():
    found = read_pasted_cards("I sang in a café\ni sang in a CAFE\u0301\nI ran")
    assert found == CardList(("I sang in a café", "I ran"), duplicates=1)


def numbered_cards(count):
    return "".join(f"I counted to {number}\n" for number in range(count)).encode()


def test_a_file_at_every_limit_is_read():
    data = (numbered_cards(1999) + "я".encode() * 200).ljust(MOST_BYTES)
    assert len(read_card_file(data, "a.txt", "en").cards) == 2000


FAULTS = {
    "too big": (b"a" * (MOST_BYTES + 1), CardFaultKind.TOO_BIG, None),
    "too many": (b"card\n" + numbered_cards(2001), CardFaultKind.TOO_MANY_CARDS, 2002),
    "endless repeats": (b"a\n" * 30_000, CardFaultKind.TOO_MANY_CARDS, 20_000),
    "too long": (b'"I ran\r\nfar"\r\n\r\n' + b"a" * 201, CardFaultKind.CARD_TOO_LONG, 4),
    "empty": (b"", CardFaultKind.NO_CARDS, None),
    "header alone": (b"id,card\n", CardFaultKind.NO_CARDS, None),
    "empty column": (b"card,by\n,Ann\n,Bob", CardFaultKind.NO_CARDS, None),
    "workbook": (b"PK\x03\x04 a zip", CardFaultKind.NOT_TEXT, None),
    "binary": (bytes(range(256)), CardFaultKind.NOT_TEXT, None),
    "a stray NUL": (b"I ran very far\nI sa\0ng too loud", CardFaultKind.DAMAGED_TEXT, 2),
    "two encodings": ("I été\n".encode() + b"I caf\xe9s", CardFaultKind.DAMAGED_TEXT, 2),
    "cut short": ("Я пел\nЯ спал".encode()[:-1], CardFaultKind.DAMAGED_TEXT, 2),
    "open quote": (b'card,by\n"I ran,Ann\n"I sang",Bob', CardFaultKind.UNCLOSED_QUOTE, 2),
    "bare comma": (b"card,by\nI ran,Ann\nI sang, badly,Bob", CardFaultKind.SPLIT_CARD, 3),
}


@pytest.mark.parametrize(("data", "kind", "line"), FAULTS.values(), ids=FAULTS)
def test_a_refusal_names_its_cause_and_its_line(data, kind, line):
    assert read_card_file(data, "a.csv", "en") == CardFault(kind, line)


def test_another_kind_of_file_is_refused_by_its_name():
    assert read("<p>I ran</p>", "cards.html") == CardFault(CardFaultKind.NOT_TEXT)


def test_an_export_guards_what_a_spreadsheet_would_work_out_and_nothing_else():
    risky = ["=1+1", "+33 is my code", "-5 degrees", "@home", "1/2", "May 5", "TRUE"]
    text = export_cards([*risky, *ENGLISH]).decode()
    assert text.startswith("\ufeff")
    cells = [cell for (cell,) in csv.reader(io.StringIO(text[1:]))]
    assert cells == ["card", *(f"'{card}" for card in risky), *ENGLISH]


PIECES = [*"\"',;\t|=-•:# ", "1.", "2) ", "card", "I ran", "é", "я", "sep=", "😀"]
awkward = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@given(st.lists(st.tuples(awkward, awkward), min_size=1, max_size=6))
def test_an_export_reads_back_to_the_same_cards(ends):
    cards = tuple(dict.fromkeys(" ".join(f"{left}x{right}".split()) for left, right in ends))
    assert read_card_file(export_cards(cards), "cards.csv", "en").cards == cards


@given(
    st.binary() | st.lists(awkward | st.text(), max_size=6).map("\n".join).map(str.encode),
    st.sampled_from(["a.txt", "a.csv"]),
)
def test_any_file_gives_a_fault_or_tidy_cards_that_survive_an_export(data, name):
    found = read_card_file(data, name, "en")
    if isinstance(found, CardFault):
        assert found.line is None or 1 <= found.line <= len(data)
    else:
        assert all(0 < len(card) <= 200 and card == " ".join(card.split()) for card in found.cards)
        assert read_card_file(export_cards(found.cards), "a.csv", "en").cards == found.cards
