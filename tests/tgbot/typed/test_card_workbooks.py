import datetime

import pytest

from tests.support.cards.workbooks import SHEET, altered, workbook
from tgbot.typed.card_files import read_card_file
from tgbot.typed.card_lists import CardFault, CardFaultKind, CardList

CARDS = ("I sang, badly", "J'ai cassé un œuf", "Я опоздал на самолёт")
ROWS = [[card] for card in CARDS]
BOOK = workbook(Cards=ROWS)
END = b"</sheetData>"


def read(data):
    return read_card_file(data, "a.xlsx")


def with_rows(xml):
    return altered(BOOK, SHEET, END, xml + END)


@pytest.mark.parametrize(
    "data",
    [
        BOOK,
        workbook(Cards=[[], *([None, card] for card in CARDS)]),
        workbook(Cards=[CARDS]),
        altered(BOOK, SHEET, b"A1:A3", b"A1:A1"),
        altered(BOOK, SHEET, b"I sang, ", b"I sang,_x000D_\n"),
        with_rows(b'<row r="1048576"><c r="A1048576"/></row>'),
        "\n".join(CARDS).encode(),
    ],
    ids=["plain", "margins", "across", "wrong size", "line break", "last row", "renamed text"],
)
def test_a_workbook_gives_the_same_cards_however_it_is_laid_out(data):
    assert read(data) == CardList(CARDS)


def test_dates_numbers_and_failed_formulas_are_skipped_and_shown():
    found = read(workbook(Cards=[*ROWS, [datetime.date(2026, 5, 5)], [3.5], ["#NAME?"]]))
    assert (found.cards, [row.line for row in found.skipped]) == (CARDS, [4, 5, 6])


def test_a_sheet_of_notes_is_passed_over():
    found = read(workbook(Notes=[["Read me"], ["Exported on Friday"]], Empty=[], Party=ROWS))
    assert found == CardList(CARDS, sheet="Party")


def test_of_two_lists_the_one_that_was_open_is_read():
    found = read(workbook(active=1, Old=[[f"I ran {n} km"] for n in range(20)], New=ROWS * 2))
    assert (found.cards, found.sheet) == (CARDS, "New")


ENTITY = b'<!DOCTYPE worksheet [<!ENTITY a "I ran">]><worksheet'
FAR_RIGHT = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(4, 200))
MANY_NAMES = b"<definedNames>" + b'<definedName name="a">A1</definedName>' * 6000
FAULTS = {
    "cut short": (BOOK[:-100], CardFaultKind.NOT_TEXT),
    "broken XML": (altered(BOOK, SHEET, END, b"<"), CardFaultKind.NOT_TEXT),
    "entities": (altered(BOOK, SHEET, b"<worksheet", ENTITY), CardFaultKind.NOT_TEXT),
    "empty": (workbook(Cards=[]), CardFaultKind.NO_CARDS),
    "unpacked size": (with_rows(b" " * 2**22), CardFaultKind.TABLE_TOO_BIG),
    "many cells": (with_rows(b"<row>" + b"<c/>" * 51_000 + b"</row>"), CardFaultKind.TABLE_TOO_BIG),
    "far down": (with_rows(b'<row r="99999999999"/>'), CardFaultKind.TABLE_TOO_BIG),
    "far right": (with_rows(FAR_RIGHT), CardFaultKind.TABLE_TOO_BIG),
    "many names": (
        altered(BOOK, "xl/workbook.xml", b"</sheets>", b"</sheets>%b</definedNames>" % MANY_NAMES),
        CardFaultKind.TABLE_TOO_BIG,
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_refusal_names_its_cause(name):
    data, kind = FAULTS[name]
    assert read(data) == CardFault(kind)
