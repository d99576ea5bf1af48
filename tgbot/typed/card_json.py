"""The rows of a JSON list, alone or under one key. Its items are strings, or records of them."""

import json
import re

from tgbot.typed.card_lists import MOST_CELLS, MOST_LINES, CardFault, CardFaultKind, Unreadable
from tgbot.typed.card_rows import Row, rows_of, visible


def looks_like_json(text: str) -> bool:
    return re.match(r'\s*(?:\[\s*["{]|\{\s*")', text) is not None


def json_rows(text: str) -> tuple[Row | None, list[Row]]:
    """The records' keys as a header, if the items are records; and a row for each item."""
    items = _list_in(_parsed(text))
    if len(items) > MOST_LINES:
        raise Unreadable(CardFault(CardFaultKind.TOO_MANY_CARDS))
    records = [item for item in items if isinstance(item, dict)]
    if len(records) < len(items):
        if not all(isinstance(item, str | None) for item in items):
            raise Unreadable(CardFault(CardFaultKind.NO_JSON_LIST))
        return None, list(rows_of((n, [_cell(item)]) for n, item in enumerate(items, 1)))

    keys = list(dict.fromkeys(key for record in records for key in record))
    if len(keys) * len(records) > MOST_CELLS:
        raise Unreadable(CardFault(CardFaultKind.TABLE_TOO_BIG))
    table = ([_cell(record.get(key)) for key in keys] for record in records)
    return Row(0, tuple(map(_cell, keys)), after_gap=False), list(rows_of(enumerate(table, 1)))


def _parsed(text: str) -> object:
    try:
        return json.loads(text, strict=False, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Unreadable(CardFault(CardFaultKind.BROKEN_JSON, error.lineno)) from None
    except (ValueError, RecursionError):
        raise Unreadable(CardFault(CardFaultKind.BROKEN_JSON)) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Of two values under one key, `json` would drop the first without a word."""
    if len(record := dict(pairs)) < len(pairs):
        raise Unreadable(CardFault(CardFaultKind.NO_JSON_LIST))
    return record


def _list_in(document: object) -> list[object]:
    if isinstance(document, list):
        return document
    values = document.values() if isinstance(document, dict) else ()
    lists = [value for value in values if isinstance(value, list) and value]
    if len(lists) != 1:
        raise Unreadable(CardFault(CardFaultKind.NO_JSON_LIST))
    return lists[0]


def _cell(value: object) -> str:
    text = value if isinstance(value, str) else ""
    # An escape can name half of a character, which can be neither stored nor sent.
    if re.search(r"[\ud800-\udfff]", text):
        raise Unreadable(CardFault(CardFaultKind.DAMAGED_TEXT))
    return visible(text)
