"""What a bot process remembers of Redis, so that a move needs no load. Any of it may be stale."""

import time

from cachetools import LRUCache

from tgbot.store.documents import MATCH
from tgbot.store.unit import Era, Row

MATCHES_KEPT = 1000


class Memory:
    def __init__(self, *, keeps_matches: bool) -> None:
        self.era: Era | None = None
        self._keeps_matches = keeps_matches
        self._rows: LRUCache[str, Row] = LRUCache(MATCHES_KEPT)
        self._told_ms, self._told_s = 0, 0.0

    def note_time(self, era: Era, now_ms: int) -> None:
        self.era, self._told_ms, self._told_s = era, now_ms, time.monotonic()

    def reckon_ms(self) -> int:
        """Redis's time, counted on from when it last told it, and so never ahead of it."""
        return self._told_ms + int((time.monotonic() - self._told_s) * 1000)

    def note(self, name: str, row: Row) -> None:
        """A document that was just read or written. Only matches are kept."""
        if self._keeps_matches and name.startswith(MATCH):
            if row[0]:
                self._rows[name] = row
            else:
                self._rows.pop(name, None)

    def recall(self, name: str) -> Row | None:
        return self._rows.get(name)
