import pytest

from tgbot.typed.card_files import read_card_file, read_pasted_cards
from tgbot.typed.card_lists import CardFault, CardFaultKind, CardList

CARDS = ("Skydiving", "I sang, badly", "I ran")
LIST = '["Skydiving", "I sang, badly", "I ran"]'


@pytest.mark.parametrize(
    "text",
    [
        LIST,
        f'{{"name": "Party", "tags": [], "items": {LIST}}}',
        f"```json\r\n{LIST}\r\n```\r\n",
        '["Skydiving", null, "", " I sang,\\nbadly", "I \\u0072an"]',
    ],
)
def test_a_list_gives_all_its_cards_from_a_file_of_any_name_or_a_paste(text):
    assert read_card_file(text.encode(), "a.json") == CardList(CARDS)
    assert read_card_file(text.encode(), "a.txt") == CardList(CARDS)
    assert read_pasted_cards(text) == CardList(CARDS)


def test_records_give_the_field_that_names_cards():
    data = b'[{"by": "Ann of Green Gables", "text": "I ran"}, {"text": "I sang", "id": 2}]'
    assert read_card_file(data, "a.json") == CardList(
        ("I ran", "I sang"), column=2, column_name="text"
    )


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('["I ran",\n"I sang"\n"I fell"]', CardFault(CardFaultKind.BROKEN_JSON, 3)),
        ('{"mild": ["I ran"], "bold": ["I fell"]}', CardFault(CardFaultKind.NO_JSON_LIST)),
        ('{"cards": ["I ran"], "cards": ["I fell"]}', CardFault(CardFaultKind.NO_JSON_LIST)),
        ('["I ran", ["I fell"]]', CardFault(CardFaultKind.NO_JSON_LIST)),
        ('"I ran"', CardFault(CardFaultKind.NO_JSON_LIST)),
        ("[]", CardFault(CardFaultKind.NO_CARDS)),
        ("", CardFault(CardFaultKind.NO_CARDS)),
        ('["I \\ud83d ran"]', CardFault(CardFaultKind.DAMAGED_TEXT)),
        (f'["I ran", "{"a" * 201}"]', CardFault(CardFaultKind.CARD_TOO_LONG, start="a" * 60)),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(text, fault):
    assert read_card_file(text.encode(), "a.json") == fault
