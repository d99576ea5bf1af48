"""The format of stored data, and the way from each older one to the present."""

from collections.abc import Callable, Mapping

from tgbot.store import format1

FORMAT = 2

# Takes a document's kind and its JSON in one format, and gives its JSON in the next.
Migration = Callable[[str, bytes], bytes]

# By the format that each starts from. A new field with a default needs none.
MIGRATIONS: Mapping[int, Migration] = {1: format1.upgrade}


class NewerFormat(Exception):
    """A later release wrote this, and a replica of that release can read it."""


def upgrade(kind: str, stored_format: int, data: bytes) -> bytes:
    if stored_format > FORMAT:
        raise NewerFormat(f"format {stored_format} is newer than this release's {FORMAT}")
    for step in range(stored_format, FORMAT):
        data = MIGRATIONS[step](kind, data)
    return data
